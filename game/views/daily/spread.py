"""A deal's points beside the expert's and everyone else's, for the table and for the result."""

from collections import defaultdict
from typing import NamedTuple

from game.engine.daily import SEAT, Field
from game.engine.scoring import PER_TRICK
from game.models import Attempt

CHART_HEIGHT = 36
LEAST_SLOTS = 12


class Bar(NamedTuple):
    x: int
    y: int
    height: int
    is_own: bool


class Spread(NamedTuple):
    number: int
    points: int
    expert: int | None  # None until it has played
    others: Field
    height: int = CHART_HEIGHT

    @property
    def beaten(self) -> int:
        return self.others.share_beaten(self.points)

    @property
    def axis(self) -> range:
        """Every number of points that the chart has room for."""
        shown = [self.points, *self.others.counts, *([] if self.expert is None else [self.expert])]
        spare = max(0, LEAST_SLOTS - (max(shown) - min(shown)) // PER_TRICK) // 2 * PER_TRICK
        return range(min(shown) - spare, max(shown) + spare + 1, PER_TRICK)

    @property
    def bars(self) -> list[Bar]:
        """In a chart that is one unit wide for each place on the axis."""
        most = max(self.others.counts.values())
        heights = {p: max(2, CHART_HEIGHT * n // most) for p, n in self.others.counts.items()}
        axis = self.axis
        return [
            Bar(axis.index(p), CHART_HEIGHT - h, h, p == self.points) for p, h in heights.items()
        ]

    @property
    def own_percent(self) -> str:
        return self._along(self.points)

    @property
    def expert_percent(self) -> str:
        return "" if self.expert is None else self._along(self.expert)

    def _along(self, points: int) -> str:
        return f"{(self.axis.index(points) + 0.5) / len(self.axis):.2%}"


def spreads(attempt: Attempt) -> list[Spread]:
    """Only of deals that the member has finished, since points tell something of the cards."""
    played, expert = attempt.match.state.match, attempt.daily.expert
    counts: dict[int, dict[int, int]] = defaultdict(dict)
    for count in attempt.daily.counts.all():
        counts[count.deal_index][count.points] = count.players

    def spread(index: int, points: int) -> Spread:
        field = Field(counts[index])
        others = field.without(points) if attempt.ranked else field
        experts = expert.sheet[index].points[SEAT] if expert else None
        return Spread(index + 1, points, experts, others)

    return [spread(i, row.points[SEAT]) for i, row in enumerate(played.sheet if played else ())]
