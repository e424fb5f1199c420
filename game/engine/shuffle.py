"""A shuffle that a player can check: the server's secret, mixed with the players' salts.

The server shows each secret's commitment before it sees a salt, so neither side chooses the cards.
"""

import hashlib
import hmac
from functools import lru_cache
from typing import NamedTuple

from game.engine.cards import DECK, Cards
from game.engine.games import Game
from game.engine.seats import BySeat, Seat

SECRET_BYTES = 32
SALT_PATTERN = r"\A[0-9a-f]{32}\Z"
NO_SALT = ""


class Dealt(NamedTuple):
    hands: BySeat[Cards]
    kitty: Cards


@lru_cache(maxsize=8192)  # Every view has them all.
def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def shuffled(game: Game, secret: str, salts: BySeat[str]) -> Dealt:
    return dealt(game, tuple(sorted(DECK, key=lambda card: _key(secret, salts, card))))


def dealt(game: Game, deck: Cards) -> Dealt:
    """A hand for each seat from the top of the deck, and then the kitty."""
    size = game.hand_size
    hands = tuple(deck[seat * size : (seat + 1) * size] for seat in game.every_seat)
    return Dealt(hands, deck[game.seats * size :][: game.kitty_size])


def first_dealer(first_secret: str, salts: BySeat[str]) -> Seat:
    return _key(first_secret, salts, "dealer")[0] % len(salts)


def _key(secret: str, salts: BySeat[str], word: str) -> bytes:
    return hmac.digest(bytes.fromhex(secret), "|".join((*salts, word)).encode(), "sha256")
