"""Who is still there. A socket's close may never come, so only what it sends counts."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.engine.live.commands import ConnectionFound, ConnectionLost
from game.matches.actions import play
from game.matches.models import Match
from game.tables.models import Seat, ping_interval
from game.times import to_millis


@transaction.atomic
def mark_seen(seats: QuerySet[Seat], at: datetime | None = None) -> None:
    """Passes over locked rows: waiting for them could deadlock with a change to a table."""
    unlocked = seats.select_for_update(skip_locked=True, no_key=True, of=("self",))
    Seat.objects.filter(pk__in=unlocked).update(seen_at=at or timezone.now())


def report_silent(seat: Seat, match: Match) -> None:
    if match.state.players[seat.position].connected:
        unanswered = seat.seen_at + ping_interval()  # Until that ping they may have been there.
        play.submit(match.pk, ConnectionLost(seat.position, since=to_millis(unanswered)))


def report_back(seat_id: int, match_id: int, position: int) -> None:
    # The seat first, or the next sweep would find the member silent again.
    Seat.objects.filter(pk=seat_id).update(seen_at=timezone.now())
    play.submit(match_id, ConnectionFound(position))
