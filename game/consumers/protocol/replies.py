"""The frames that are for one socket alone, and the codes with which it is closed."""

from enum import IntEnum

from msgspec import Struct


class Ping(Struct, tag="ping"):
    pass


class Done(Struct, tag="done"):
    request: str


class Refused(Struct, tag="refused"):
    reason: str
    message: str
    request: str | None  # None if it could not be read


class Notice(Struct):
    id: int
    kind: str
    message: str


class Sanctions(Struct, tag="sanctions"):
    notices: list[Notice]


class Close(IntEnum):
    """Why the server closed a socket. Autobahn lets an application use no code below 3000."""

    NOT_LOGGED_IN = 4401
    NO_SUCH_TABLE = 4404
    TOO_MANY_SOCKETS = 4409
    FLOODING = 4429
    UNAVAILABLE = 4503
