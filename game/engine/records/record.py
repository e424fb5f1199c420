"""The format of a record. docs/clients/records.md describes it for those who write their own."""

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
