"""How long things take. Every time and duration in the engine is in whole milliseconds."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple

from game.engine.games import Speed

Millis = int


TURN_AT_SPEED = {Speed.LONG: 30_000, Speed.CALM: 25_000, Speed.NORMAL: 15_000, Speed.FAST: 8_000}
EXTRA_AT_SPEED = {Speed.LONG: 30_000}
NEVER = 2**47  # a time, in the year 6429, that the database can still sort by
AT_LEISURE = NEVER + 1  # when a turn without a clock ends; queries tell it from the daily match's
LONGEST_PAUSE = 30 * 60_000  # of a solo match, which then goes on, so that none stays open for ever


class Pace(StrEnum):
    """How long the bots seem to think."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


BOT_PAUSE_AT_PACE = {Pace.SLOW: 2, Pace.NORMAL: 1, Pace.FAST: 0.3}


class Timing(Struct, frozen=True):
    turn: Millis
    extra: Millis = 0
    away_turn: Millis = 3_000
    salt_wait: Millis = 10_000
    takeover: Millis = 60_000
    trick_pause: Millis = 1_000
    deal_pause: Millis = 7_000
    bot_pause: Millis = 700  # on average, so that a person can follow the play
    bot_patience: Millis = 3_000  # after which a bot's task is given up for lost
    unwatched_wait: Millis = 30 * 60_000  # for the first member to come back
    together: Millis = 60_000  # Members who fall silent within it were probably cut off.
    put_down_for: Millis = 7 * 24 * 60 * 60_000

    @classmethod
    def of(cls, speed: Speed, scale: float = 1) -> Self:
        timing = cls(TURN_AT_SPEED[speed], EXTRA_AT_SPEED.get(speed, 0))
        return cls(*(round(duration * scale) for duration in astuple(timing)))
