"""The site at this moment. Every query reads only what is in use, however long the past."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Letter, Member
from game.models import Match, Occasion, Report, Review, Screening, Status, Table, Vitals
from ledger.models.gold import site_balance


class Backlog(NamedTuple):
    label: str
    length: int
    age: int  # of the oldest, in seconds
    is_late: bool


def matches_running() -> int:
    """Those with a clock. A daily or unwatched match waits, through an upgrade too."""
    playing = Table.objects.filter(status=Status.PLAYING, match__unwatched=False)
    return playing.exclude(occasion=Occasion.DAILY).count()


def figures() -> dict[str, Any]:
    vitals = Vitals.read()
    return {
        "online": Member.objects.online().count(),
        "running": matches_running(),
        "sweep_runs": vitals.sweep is not None,
        "web_processes": len(vitals.living),
        "sockets": sum(pulse.sockets for pulse in vitals.living),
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
        _backlog(_("Mail not yet sent"), Letter.objects.all(), "posted_at", timedelta(minutes=5)),
    ]


def _backlog(label: str, rows: QuerySet[Any], since: str, late_after: timedelta) -> Backlog:
    found = rows.aggregate(length=Count("pk"), oldest=Min(since))
    now = timezone.now()
    age = now - (found["oldest"] or now)
    return Backlog(label, found["length"], int(age.total_seconds()), age > late_after)
