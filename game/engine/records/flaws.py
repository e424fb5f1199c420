"""Why a text cannot be read as a record. `game.matches.record_flaws` puts each cause into words."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

LONGEST_QUOTE = 40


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
