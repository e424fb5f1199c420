"""The figures on the operator's page: how the site is now, and its last days."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member, OutgoingEmail
from game.farming.models import Screening
from game.matches.clocks.models import Vitals
from game.matches.models import Match
from game.moderation.models import Report
from game.operations.models import MATCHES, DayStatistics, shown_dates, summed_up
from game.reviews.models import Review
from game.tables.models import Competition, Status, Table
from ledger.models import Cause, site_balance

COUNT_KEY = "operating:past"
COUNTED_EVERY = 60  # seconds


# The site at this moment. Every query reads only what is in use, however long the past.


class Backlog(NamedTuple):
    label: str
    length: int
    age: int  # of the oldest, in seconds
    is_late: bool


def matches_running() -> int:
    """Those with a clock. A daily or unwatched match waits, through an upgrade too."""
    playing = Table.objects.filter(status=Status.PLAYING, match__unwatched=False)
    return playing.exclude(competition=Competition.DAILY).count()


def of_now() -> dict[str, Any]:
    vitals = Vitals.read()
    return {
        "online": Member.objects.online().count(),
        "running": matches_running(),
        "sweep_runs": vitals.sweep is not None,
        "web_processes": len(vitals.living),
        "sockets": sum(run.sockets for run in vitals.living),
        "gold_held": -site_balance(),
        "backlogs": _backlogs(),
    }


def _backlogs() -> list[Backlog]:
    overdue = Match.objects.filter(due_at__lt=timezone.now())
    reports = Report.objects.filter(closed_at=None)
    waiting = Table.objects.public(Status.WAITING)
    return [
        _backlog(_("Open reports"), reports, "opened_at", timedelta(days=1)),
        _backlog(_("Public tables waiting"), waiting, "waiting_since", timedelta(minutes=10)),
        _backlog(_("Matches that the server owes a step"), overdue, "due_at", timedelta(seconds=5)),
        _backlog(
            _("Reviews under way"),
            Review.objects.under_way(),
            "requested_at",
            timedelta(minutes=10),
        ),
        _backlog(
            _("Matches to search for rings"),
            Screening.objects.all(),
            "match__finished_at",
            timedelta(hours=1),
        ),
        _backlog(
            _("Mail not yet sent"), OutgoingEmail.objects.all(), "posted_at", timedelta(minutes=5)
        ),
    ]


def _backlog(label: str, rows: QuerySet[Any], since: str, late_after: timedelta) -> Backlog:
    found = rows.aggregate(length=Count("pk"), oldest=Min(since))
    now = timezone.now()
    age = now - (found["oldest"] or now)
    return Backlog(label, found["length"], int(age.total_seconds()), age > late_after)


# The last thirty days, from the stored ones and a count of those that are not stored yet.


class Return(NamedTuple):
    came: int
    back: int


class Row(NamedTuple):
    day: DayStatistics
    # Of that day's newcomers. None until the day on which they would return is over.
    after_a_day: Return | None
    after_a_week: Return | None


def of_past_days() -> dict[str, Any]:
    counted: Any = cache.get_or_set(COUNT_KEY, _count, COUNTED_EVERY)
    days: list[DayStatistics] = counted["days"]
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
    stored = DayStatistics.objects.in_bulk(dates)
    return {
        "counted_at": timezone.now(),
        "days": [stored.get(date) or DayStatistics.counted(date) for date in dates],
        "members": Member.objects.filter(is_guest=False, is_bot_account=False).count(),
    }


def _row(days: Sequence[DayStatistics], ago: int) -> Row:
    came = days[ago].newcomers
    return Row(
        days[ago],
        Return(came, days[ago - 1].back_after_a_day) if ago > 1 else None,
        Return(came, days[ago - 7].back_after_a_week) if ago > 7 else None,
    )


def _total(returns: Sequence[Return | None]) -> Return:
    known = list(filter(None, returns))
    return Return(sum(each.came for each in known), sum(each.back for each in known))


def _gold_by_cause(days: Sequence[DayStatistics]) -> list[tuple[str, int, int]]:
    """A label, what was made, and what was spent."""
    made, spent = Counter[str](), Counter[str]()
    for day in days:
        made.update(+Counter(day.gold))
        spent.update(-Counter(day.gold))
    labels = {MATCHES: _("Matches: the site's share, and its bots"), **dict(Cause.choices)}
    return [(str(labels[cause]), made[cause], spent[cause]) for cause in sorted(made | spent)]
