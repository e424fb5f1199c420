"""The site as the organiser of its own evening: it starts a round once somebody is there."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.models.members import ONLINE_FOR
from game.inbox import actions as inbox
from game.matches.clocks.models import Vitals
from game.outages import contained
from game.tables.actions import pause
from game.tables.models import Kind, Seat, Status
from game.tournaments.actions import alerts, entrants, lifecycle, organising, reminders, rounds
from game.tournaments.actions.planning import ON_TIME
from game.tournaments.models import LATE_FOR, Entrant, Tournament
from game.tournaments.notices import EveningBegun

# From the first latecomer to the cards, so that those who come together also play together.
GATHERING = timedelta(seconds=30)
LONGEST_BREAK = timedelta(minutes=10)


def see_to_all() -> None:
    for evening in Tournament.objects.evenings().open():
        with contained(evening.pk, "Tournament %s failed"):
            reminders.send_if_due(evening)
            if evening.rounds_begun and evening.rounds.filter(finished_at=None).exists():
                _end_deserted_round(evening)
            elif evening.seconds_to_next_round in (None, 0):
                _start_or_wait(evening)


def _start_or_wait(evening: Tournament) -> None:
    now, due_at = timezone.now(), evening.next_round_at
    if (due_at and due_at > now) or Vitals.read().web_is_down or pause.is_on():
        return
    is_late = due_at is None or now - due_at > ON_TIME
    if is_late and evening.rounds_begun and now >= _given_up_at(evening):
        _finish(evening)
    elif not _present(evening).exists():
        if due_at:
            _put_off(evening, None)
    elif is_late:
        _put_off(evening, now + GATHERING * settings.TIME_SCALE)
    elif evening.rounds_begun or _call_the_roll(evening):
        rounds.start_due(evening)


def _present(evening: Tournament) -> QuerySet[Member]:
    """Who has joined, is on the site, and is not in the middle of a match with other people."""
    busy = Seat.objects.of_members().filter(table__status=Status.PLAYING)
    return (
        Member.objects.online()
        .filter(entered__in=evening.entrants.playing())
        .exclude(pk__in=busy.exclude(table__kind=Kind.PRACTICE).values("member"))
        .exclude(pk__in=organising.bans().values("member"))
    )


def _put_off(seen: Tournament, until: datetime | None) -> None:
    with lifecycle.changing(seen.pk) as evening:
        if _is_as_seen(evening, seen):
            evening.next_round_at = until


def _is_as_seen(evening: Tournament, seen: Tournament) -> bool:
    """Another process may have moved, started or ended it meanwhile."""
    fields = ("starts_at", "next_round_at", "rounds_begun", "finished_at")
    return all(getattr(evening, name) == getattr(seen, name) for name in fields)


def _call_the_roll(seen: Tournament) -> bool:
    """No bot plays for those who joined and did not come. They may join again."""
    with lifecycle.changing(seen.pk) as evening:
        present = list(_present(evening))
        if not (present and _is_as_seen(evening, seen)):
            return False
        absent = list(evening.entrants.playing().exclude(member__in=present))
        for entrant in absent:
            entrants.drop(evening, entrant, Entrant.State.WITHDRAWN)
        reminders.take_back(evening)
        inbox.notify_all(
            [entrant.member_id for entrant in absent if entrant.member_id],
            EveningBegun(),
            about=evening.code,
            url=evening.get_absolute_url(),
            alert_for=alerts.ALERT_FOR,
        )
    return True


def _end_deserted_round(evening: Tournament) -> None:
    """A round whose players have all gone would wait for them, and a latecomer with it."""
    seats, lately = evening.seats_in_play(), timezone.now() - ONLINE_FOR
    is_attended = seats.exclude(table__match__unwatched=True, seen_at__lt=lately).exists()
    if not is_attended and evening.has_rounds_left and _present(evening).exists():
        for seat in seats.select_related("table"):
            entrants.hand_to_bot(seat)


def _given_up_at(evening: Tournament) -> datetime:
    """When it ends with the rounds so far, if nobody comes for the next."""
    assert evening.starts_at is not None
    paused_at: datetime = evening.rounds.aggregate(at=Max("finished_at"))["at"]
    return max(evening.starts_at + LATE_FOR, paused_at + LONGEST_BREAK)


def _finish(seen: Tournament) -> None:
    with lifecycle.changing(seen.pk) as evening:
        if _is_as_seen(evening, seen):
            lifecycle.finish(evening)
