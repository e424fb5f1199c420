"""A deal's points beside the expert's and everyone else's, and a result as text to share."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SiteSettings
from game.daily.models import Attempt
from game.engine.daily import SEAT, Field
from game.engine.scoring import PER_TRICK
from ledger.templatetags.numbers import grouped, signed

CHART_HEIGHT = 36
LEAST_SLOTS = 12

AHEAD, LEVEL, BEHIND = "🟩", "🟨", "🟥"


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


# A result as a few lines for a chat. They name no card, no bid and no deal's points.


def share_text(attempt: Attempt, deals: list[Spread], url: str) -> str:
    match, points = attempt.daily, attempt.points
    assert points is not None
    result = [_("%(points)s points") % {"points": signed(points)}]
    if attempt.has_rank:
        rank = {"rank": grouped(match.field.rank(points)), "size": grouped(match.field.size)}
        result.append(_("rank %(rank)s / %(size)s") % rank)
    if attempt.streak > 1:
        streak = ngettext("%(days)s day in a row", "%(days)s days in a row", attempt.streak)
        result.append("🔥 " + streak % {"days": attempt.streak})
    squares = "".join(
        _square(deal.points, deal.expert) for deal in deals if deal.expert is not None
    )
    lines = [
        f"{SiteSettings.cached().name} · {_('Daily match')} · {date_format(match.day, 'j F')}",
        f"{match.get_mode_display()}: {' · '.join(result)}",
        squares and _("Against the expert: %(squares)s") % {"squares": squares},
        url,
    ]
    return "\n".join(filter(None, lines))


def _square(own: int, expert: int) -> str:
    return LEVEL if own == expert else AHEAD if own > expert else BEHIND
