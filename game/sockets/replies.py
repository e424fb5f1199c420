"""How a frame is encoded, those that are for one socket alone, and the codes that close it."""

from enum import IntEnum

import msgspec
from msgspec import Struct


def encode_frame(frame: Struct) -> str:
    return msgspec.json.encode(frame).decode()


class Ping(Struct, tag="ping"):
    pass


class Done(Struct, tag="done"):
    request: str


class Refused(Struct, tag="refused"):
    reason: str
    message: str
    request: str | None  # None if it could not be read


class SanctionView(Struct):
    id: int
    kind: str
    message: str


class Sanctions(Struct, tag="sanctions"):
    notices: list[SanctionView]
    announcement: str
    paused: bool


class Inbox(Struct, tag="inbox"):
    pass


class Seated(Struct, tag="seated"):
    """The addresses of a table that waits for the member, and of what it is played for."""

    table: str
    occasion: str  # the competition's


class Close(IntEnum):
    """Why the server closed a socket. Autobahn lets an application use no code below 3000."""

    NOT_LOGGED_IN = 4401
    NO_SUCH_TABLE = 4404
    TOO_MANY_SOCKETS = 4409
    SEAT_GONE = 4410  # a program's
    FLOODING = 4429
    UNAVAILABLE = 4503
