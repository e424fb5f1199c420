"""A shuffle that a player can check: the server's secret, mixed with the players' salts.

The server shows each secret's commitment before it sees a salt, so neither side chooses the cards.
"""

import hashlib
import hmac

from game.engine.cards import DECK, HAND_SIZE, Cards
from game.engine.seats import SEATS, BySeat, Seat

SECRET_BYTES = 32
SALT_PATTERN = r"\A[0-9a-f]{32}\Z"
NO_SALT = ""


def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def hands(secret: str, salts: BySeat[str]) -> BySeat[Cards]:
    deck = sorted(DECK, key=lambda card: _key(secret, salts, card))
    return tuple(tuple(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in SEATS)


def first_dealer(first_secret: str, salts: BySeat[str]) -> Seat:
    return _key(first_secret, salts, "dealer")[0] % len(SEATS)


def _key(secret: str, salts: BySeat[str], word: str) -> bytes:
    return hmac.digest(bytes.fromhex(secret), "|".join((*salts, word)).encode(), "sha256")
