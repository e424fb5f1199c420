"""The format of a record. docs/records.md describes it for those who write their own."""

from collections import Counter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.engine.cards import DECK, HAND_SIZE, Card
from game.engine.games import GAMES, Game
from game.engine.match import Terms
from game.engine.moves import parse_move
from game.engine.seats import SEATS
from game.engine.shuffle import NO_SALT

FORMAT = 1

SeatNumber = Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
Hex256 = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{64}\Z")]
ONE_FOR_EACH_SEAT = Meta(min_length=len(SEATS), max_length=len(SEATS))


class RecordError(ValueError):
    """A text that cannot be read as a record. The message names the place and the cause."""


class DealRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    dealer: SeatNumber
    commitment: Hex256 | None = None
    secret: Hex256 | None = None
    hands: Annotated[tuple[tuple[Card, ...], ...], ONE_FOR_EACH_SEAT]
    moves: tuple[tuple[SeatNumber, str], ...]

    def __post_init__(self) -> None:
        self._check_hands()
        for index, (_, text) in enumerate(self.moves):
            try:
                parse_move(text)
            except ValueError as error:
                raise RecordError(f"move {index}: {error}") from None

    def _check_hands(self) -> None:
        for seat, hand in enumerate(self.hands):
            if len(hand) != HAND_SIZE:
                raise RecordError(f"seat {seat} has {len(hand)} cards, not {HAND_SIZE}")
        for card, count in Counter(card for hand in self.hands for card in hand).items():
            if card not in DECK:
                raise RecordError(f"{card[:40]!r} is not a card")
            if count > 1:
                raise RecordError(f"{card} is dealt {count} times")


class Record(Struct, frozen=True, kw_only=True):
    """Keys that are not named here are allowed, and passed over."""

    format: int
    variant: str
    options: dict[str, Any] = {}
    stake: Annotated[int, Meta(ge=0, le=10**12)] = 0
    length: int | None = None
    bots: tuple[SeatNumber, ...] = ()
    salts: Annotated[tuple[str, ...], ONE_FOR_EACH_SEAT] = (NO_SALT,) * len(SEATS)
    deals: Annotated[tuple[DealRecord, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if self.terms.length < len(self.deals):
            raise RecordError(f"there are {len(self.deals)} deals, but `length` is {self.length}")

    @property
    def terms(self) -> Terms:
        length = len(self.deals) if self.length is None else self.length
        return Terms(self._game(), length, self.stake)

    def _game(self) -> Game:
        if self.variant not in GAMES:
            raise RecordError(f"unknown game {self.variant[:40]!r}; known: {', '.join(GAMES)}")
        try:
            game: Game = msgspec.convert(self.options, GAMES[self.variant])
        except msgspec.ValidationError as error:
            raise RecordError(f"in the options of {self.variant}: {error}") from None
        return game
