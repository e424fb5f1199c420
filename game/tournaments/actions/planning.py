"""When the site's own evening is held. There is always one to come, and never two."""

from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from accounts.models import SiteSettings
from game.engine.games import MODES
from game.inbox import actions as inbox
from game.tournaments.actions import alerts, lifecycle, organising, reminders
from game.tournaments.models import LATE_FOR, Tournament
from game.tournaments.notices import EntryChanged, TournamentMoved

FORMAT = {"round_count": 3, "deal_count": 3, "break_minutes": 1}
A_DAY = timedelta(days=1)
# A round that is later than this was due while the site was down or paused.
ON_TIME = timedelta(seconds=30)


def plan() -> None:
    """Any number of processes may do this at once."""
    latest = Tournament.objects.evenings().open().order_by("day").last()
    if latest and not latest.rounds_begun:
        _keep_on_schedule(latest)
    elif settings.EVENING_TOURNAMENT and not (latest and latest.has_rounds_left):
        coming = Tournament(is_listed=True, **FORMAT, **_next_evening())
        Tournament.objects.bulk_create([coming], ignore_conflicts=True)
        lifecycle.forget_card()


def _next_evening() -> dict[str, Any]:
    """The first that can still be joined, after the last that was played or called off."""
    hour = SiteSettings.stored().evening_at
    held = Tournament.objects.evenings().exclude(rounds_begun=0, finished_at=None)
    last: date = held.aggregate(day=Max("day", default=date.min))["day"]
    earliest = timezone.localtime(timezone.now() - LATE_FOR)
    day = max(earliest.date() + A_DAY * (earliest.time() >= hour), last + A_DAY)
    starts_at = timezone.make_aware(datetime.combine(day, hour))
    mode = list(MODES)[day.toordinal() % len(MODES)]
    return {"day": day, "mode": mode, "starts_at": starts_at, "next_round_at": starts_at}


def _keep_on_schedule(evening: Tournament) -> None:
    """One to which nobody came becomes the next, so it leaves nothing and its link stays good."""
    if settings.EVENING_TOURNAMENT and not _new_schedule(evening):
        return
    with lifecycle.changing(evening.pk) as evening:
        if evening.rounds_begun or evening.finished_at:
            return
        if not settings.EVENING_TOURNAMENT:
            reminders.take_back(evening)
            organising.end_now(evening)
        elif schedule := _new_schedule(evening):
            _move(evening, schedule)


def _new_schedule(evening: Tournament) -> dict[str, Any] | None:
    due = _next_evening()
    return None if due["starts_at"] == evening.starts_at or _is_starting(evening) else due


def _is_starting(evening: Tournament) -> bool:
    """Somebody has come late, perhaps in its last minute, and waits for the cards."""
    at = evening.next_round_at
    return at is not None and at != evening.starts_at and timezone.now() < at + ON_TIME


def _move(evening: Tournament, schedule: dict[str, Any]) -> None:
    assert evening.starts_at is not None
    reminders.take_back(evening)
    if timezone.now() >= evening.starts_at + LATE_FOR:
        evening.entrants.all().delete()
        for kind in (TournamentMoved, EntryChanged):
            inbox.withdraw(kind, evening.code)
    else:
        alerts.tell_players(evening, TournamentMoved())
    evening.has_reminded = False
    for name, value in schedule.items():
        setattr(evening, name, value)
