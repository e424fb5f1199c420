"""The frames that are for one socket alone."""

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
