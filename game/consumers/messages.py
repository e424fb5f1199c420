"""What a browser may send. No message names its sender: that comes from the login."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.engine.moves import parse_move
from game.engine.records.record import SeatNumber
from game.engine.shuffle import SALT_PATTERN
from game.refusals import RefusedError, TableReason

MAX_MESSAGE_CHARS = 1000


class _Message(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Pong(_Message, frozen=True, tag="pong"):
    pass


class MakeMove(_Message, frozen=True, tag="move"):
    step: str
    move: str

    def __post_init__(self) -> None:
        parse_move(self.move)


class Salt(_Message, frozen=True, tag="salt"):
    salt: Annotated[str, Meta(pattern=SALT_PATTERN)]


class Back(_Message, frozen=True, tag="back"):
    pass


class Sit(_Message, frozen=True, tag="sit"):
    seat: SeatNumber | None = None


class Stand(_Message, frozen=True, tag="stand"):
    pass


class AddBot(_Message, frozen=True, tag="add_bot"):
    seat: SeatNumber


class ClearSeat(_Message, frozen=True, tag="clear_seat"):
    seat: SeatNumber
    version: int


class Start(_Message, frozen=True, tag="start"):
    version: int


class Rematch(_Message, frozen=True, tag="rematch"):
    pass


Request = MakeMove | Salt | Back | Sit | Stand | AddBot | ClearSeat | Start | Rematch

_decoder: msgspec.json.Decoder[Pong | Request] = msgspec.json.Decoder(Pong | Request)


def decode(text: str | None) -> Pong | Request:
    """`text` is None for a binary frame."""
    if text is None:
        raise RefusedError(TableReason.MALFORMED)
    if len(text) > MAX_MESSAGE_CHARS:
        raise RefusedError(TableReason.TOO_LARGE)
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise RefusedError(TableReason.MALFORMED) from None
