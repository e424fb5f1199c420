"""How long things take. Every time and duration in the engine is in whole milliseconds."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple

from game.engine.games import Game, Ihaleli

Millis = int


class Speed(StrEnum):
    CALM = "calm"
    NORMAL = "normal"
    FAST = "fast"


TURN_AT_SPEED = {Speed.CALM: 25_000, Speed.NORMAL: 15_000, Speed.FAST: 8_000}
AUCTION_GAME_TURN = 30_000
AUCTION_GAME_EXTRA = 30_000


class Timing(Struct, frozen=True):
    turn: Millis
    extra: Millis = 0
    away_turn: Millis = 3_000
    salt_wait: Millis = 10_000
    takeover: Millis = 60_000
    trick_pause: Millis = 1_000
    deal_pause: Millis = 7_000
    bot_pause: Millis = 700  # so that a person can follow the play
    bot_patience: Millis = 3_000  # after which a bot's task is given up for lost

    @classmethod
    def of(cls, game: Game, speed: Speed, scale: float = 1) -> Self:
        if isinstance(game, Ihaleli):
            timing = cls(AUCTION_GAME_TURN, AUCTION_GAME_EXTRA)
        else:
            timing = cls(TURN_AT_SPEED[speed])
        return cls(*(round(duration * scale) for duration in astuple(timing)))
