"""The last thirty days, from the stored ones and a count of those that are not stored yet."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from game.models import Day
from game.models.days import MATCHES, shown_dates, summed_up
from ledger.models import Cause

COUNT_KEY = "operating:past"
COUNTED_EVERY = 60  # seconds


class Return(NamedTuple):
    came: int
    back: int


class Row(NamedTuple):
    day: Day
    # Of that day's newcomers. None until the day on which they would return is over.
    after_a_day: Return | None
    after_a_week: Return | None


def figures() -> dict[str, Any]:
    counted: Any = cache.get_or_set(COUNT_KEY, _count, COUNTED_EVERY)
    days: list[Day] = counted["days"]
    rows = [_row(days, ago) for ago in range(len(days))]
    week = days[:7]
    return {
        **counted,
        "rows": rows,
        "most_players": max(day.players for day in days),
        "most_matches": max(day.matches for day in days),
        "after_a_day": _total([row.after_a_day for row in rows]),
        "after_a_week": _total([row.after_a_week for row in rows]),
        "waits": [
            (_("Without gold"), summed_up([wait for day in week for wait in day.free_waits])),
            (_("For gold"), summed_up([wait for day in week for wait in day.gold_waits])),
        ],
        "tables_given_up": sum(day.tables_given_up for day in week),
        "gold": _gold_by_cause(days),
        "gold_made": sum(day.gold_made for day in days),
        "gold_spent": sum(day.gold_spent for day in days),
    }


def _count() -> dict[str, Any]:
    dates = shown_dates()
    stored = Day.objects.in_bulk(dates)
    return {
        "counted_at": timezone.now(),
        "days": [stored.get(date) or Day.counted(date) for date in dates],
        "members": Member.objects.filter(is_guest=False, is_program=False).count(),
    }


def _row(days: Sequence[Day], ago: int) -> Row:
    came = days[ago].newcomers
    return Row(
        days[ago],
        Return(came, days[ago - 1].back_after_a_day) if ago > 1 else None,
        Return(came, days[ago - 7].back_after_a_week) if ago > 7 else None,
    )


def _total(returns: Sequence[Return | None]) -> Return:
    known = list(filter(None, returns))
    return Return(sum(each.came for each in known), sum(each.back for each in known))


def _gold_by_cause(days: Sequence[Day]) -> list[tuple[str, int, int]]:
    """A label, what was made, and what was spent."""
    made, spent = Counter[str](), Counter[str]()
    for day in days:
        made.update(+Counter(day.gold))
        spent.update(-Counter(day.gold))
    labels = {MATCHES: _("Matches: the site's share, and its bots"), **dict(Cause.choices)}
    return [(str(labels[cause]), made[cause], spent[cause]) for cause in sorted(made | spent)]
