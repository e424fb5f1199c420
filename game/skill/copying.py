"""Whether a member copies the expert, which anyone can run.

Any strong player finds the move that is plainly best. But where several are about as good, each
has habits of their own, and only a copy keeps picking the expert's.
"""

from collections.abc import Iterable
from typing import NamedTuple

from game import bots
from game.engine.records.record import Record
from game.engine.seats import Seat
from game.matches.advice import Burial
from game.skill.costs import Sources, seed_of, turns

CLOSE = 1.5  # points between the expert's first and second choice
ENOUGH = 300  # close calls
TOO_ALIKE = 0.75  # of them


class Likeness(NamedTuple):
    close_calls: int
    agreed: int

    @classmethod
    def in_all(cls, matches: Iterable["Likeness"]) -> "Likeness":
        return cls(*map(sum, zip((0, 0), *matches, strict=True)))


def evidence(latest_first: Iterable[Likeness]) -> int:
    """How many of the latest matches show a copy. It is 0 if they do not, or are too few."""
    close_calls = agreed = 0
    for matches, each in enumerate(latest_first, start=1):
        close_calls, agreed = close_calls + each.close_calls, agreed + each.agreed
        if close_calls >= ENOUGH:
            return matches if agreed >= TOO_ALIKE * close_calls else 0
    return 0


def likeness(record: Record, seat: Seat, sources: Sources | None = None) -> Likeness:
    """It takes a whole search for each decision, and needs `bots.warm_up`."""
    close_calls = agreed = 0
    for turn in turns(record, seat, sources):
        if not turn.is_own or isinstance(turn.made, Burial):
            continue
        kinds = bots.glance(turn.view)  # Cards that are as good as each other are one choice.
        if len(set(kinds.values())) == 1:
            continue
        best, *others = bots.appraise(turn.view, seed_of(turn.view), effort=1)
        second = next(each for each in others if kinds[each.move] != kinds[best.move])
        if best.points - second.points < CLOSE:
            close_calls += 1
            agreed += kinds[turn.made] == kinds[best.move]
    return Likeness(close_calls, agreed)
