"""What a seat can do, and how that is spelled in records and on the socket."""

import re

from msgspec import Struct

from game.engine.cards import DECK, Card, Suit


class Call(Struct, frozen=True):
    """A bid of so many tricks, or a pass (None)."""

    bid: int | None

    def __str__(self) -> str:
        return "pass" if self.bid is None else f"bid {self.bid}"


class NameTrump(Struct, frozen=True):
    suit: Suit

    def __str__(self) -> str:
        return f"trump {self.suit}"


class Bury(Struct, frozen=True):
    card: Card

    def __str__(self) -> str:
        return f"bury {self.card}"


class Play(Struct, frozen=True):
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


class Surrender(Struct, frozen=True):
    def __str__(self) -> str:
        return "surrender"


class Leave(Struct, frozen=True):
    def __str__(self) -> str:
        return "leave"


Move = Call | NameTrump | Bury | Play | Surrender | Leave

PASS = Call(None)

_CARD_MOVES: tuple[Move, ...] = (*map(Bury, DECK), *map(Play, DECK))
_NOT_BIDS: tuple[Move, ...] = (PASS, Surrender(), Leave(), *map(NameTrump, Suit), *_CARD_MOVES)
_SPELLINGS = {str(move): move for move in _NOT_BIDS}
# Any number reads as a bid, so that the rules, and not the reader, refuse "bid 14".
_BID = re.compile(r"bid (-?[0-9]{1,9})")


def parse_move(text: str) -> Move:
    """Raises ValueError for a text that spells no move."""
    if text in _SPELLINGS:
        return _SPELLINGS[text]
    if bid := _BID.fullmatch(text):
        return Call(int(bid[1]))
    raise ValueError(f"{text[:40]!r} is not a move")
