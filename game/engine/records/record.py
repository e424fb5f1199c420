"""The format of a record, which docs/clients/records.md describes, and the flaws one can have."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.engine.cards import Card
from game.engine.games import GAMES
from game.engine.match import Terms

FORMAT = 1

SeatNumber = Annotated[int, Meta(ge=0)]
Hex256 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Salt = Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]
Amount = Annotated[int, Meta(ge=0, le=10**12)]

LONGEST_QUOTE = 40


class DealRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    dealer: SeatNumber
    commitment: Hex256 | None = None
    secret: Hex256 | None = None
    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...] | None = None
    moves: tuple[tuple[SeatNumber, str], ...]


class Record(Struct, frozen=True, kw_only=True):
    """Keys that are not named here are allowed, and passed over."""

    format: int
    variant: str
    options: dict[str, Any] = {}
    stake: Amount = 0
    length: Amount | None = None
    bots: tuple[SeatNumber, ...] = ()
    salts: tuple[Salt, ...] = ()  # `validate` makes it one for each seat
    deals: Annotated[tuple[DealRecord, ...], Meta(min_length=1)]

    @property
    def terms(self) -> Terms:
        length = len(self.deals) if self.length is None else self.length
        return Terms(msgspec.convert(self.options, GAMES[self.variant]), length, self.stake)


# Why a text cannot be read as a record. `game.matches.record_flaws` puts each cause into words.


class Flaw(StrEnum):
    EMPTY = auto()
    TOO_LARGE = auto()
    TOO_DEEP = auto()
    NOT_A_RECORD = auto()
    MALFORMED = auto()
    CUT_SHORT = auto()
    UNKNOWN_FORMAT = auto()
    MISSING_KEY = auto()
    KEY_TWICE = auto()
    BAD_VALUE = auto()
    UNKNOWN_GAME = auto()
    UNKNOWN_OPTION = auto()
    BAD_OPTION = auto()
    NOT_A_CARD = auto()
    CARD_TWICE = auto()
    HAND_SIZE = auto()
    KITTY_SIZE = auto()
    NO_SUCH_SEAT = auto()
    ONE_FOR_EACH_SEAT = auto()
    NOT_A_MOVE = auto()
    TOO_MANY_DEALS = auto()
    UNFINISHED_DEAL = auto()
    WRONG_DEALER = auto()


class RecordError(Exception):
    """`path` leads from the record to the flaw, such as `deals[0].hands[2]`."""

    def __init__(self, flaw: Flaw, path: str = "", **details: int | str) -> None:
        super().__init__(flaw, path, details)
        self.flaw, self.path, self.details = flaw, path, details
        self.record_line = 1


@contextmanager
def starting_on(line: int) -> Iterator[None]:
    """A flaw that is found inside belongs to the record that starts on this line."""
    try:
        yield
    except RecordError as error:
        error.record_line = line
        raise


def quoted(text: str) -> str:
    """Short, and without characters that would steer a terminal."""
    return repr(text[:LONGEST_QUOTE])
