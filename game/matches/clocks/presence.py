"""Who is still there. A socket's close may never come, so only what it sends counts."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game import signals
from game.engine.live.clock import Millis
from game.engine.live.commands import ConnectionFound, ConnectionLost, GoOn, PutDown, Wait
from game.matches.actions import play, settle
from game.matches.models import Match, Player
from game.outages import contained
from game.tables.models import Kind, Seat, SeatQuerySet, Status, ping_interval, silence_limit
from game.times import to_millis

# Sockets are pinged every second as a member's time nears its end, so somebody has been heard
# within this unless all are cut off.
HEARD_LATELY = timedelta(seconds=2)


@transaction.atomic
def mark_seen(seats: QuerySet[Seat], at: datetime | None = None) -> None:
    """Passes over locked rows: waiting for them could deadlock with a change to a table."""
    unlocked = seats.select_for_update(skip_locked=True, no_key=True, of=("self",))
    Seat.objects.filter(pk__in=unlocked).update(seen_at=at or timezone.now())


def report_the_silent() -> None:
    """To their matches, for the sweep."""
    if not (keys := [key for (key,) in _silent_players()]):
        return
    silent = Seat.objects.silent_for(silence_limit()).filter(pk__among=keys)
    for seat in silent.select_related("table__match"):
        with contained(seat.table_id):
            match = seat.table.match
            if match and match.state.players[seat.position].connected:
                unanswered = seat.seen_at + ping_interval()  # Until then they may have been there.
                play.submit(match.pk, ConnectionLost(seat.position, since=to_millis(unanswered)))


@compiled.rows
def _silent_players() -> QuerySet[Seat, Any]:
    silent = Seat.objects.silent_for(silence_limit()).exclude(table__kind=Kind.PRACTICE)
    playing = silent.filter(table__status=Status.PLAYING, table__match__unwatched=False)
    return playing.values_list("pk")


def report_back(seat_id: int, match_id: int, position: int) -> None:
    # The seat first, or the next sweep would find the member silent again.
    Seat.objects.filter(pk=seat_id).update(seen_at=timezone.now())
    play.submit(match_id, ConnectionFound(position))


# A match never plays on unwatched: it waits, and in the end it is given up.


def stop_and_start() -> None:
    """For the sweep, once it has told the matches who is silent."""
    if not (rows := _without_members()):
        return
    attended = {
        key for each in _linked([row[0] for row in rows]) if _is_attended(each) for key in each
    }
    for match_id, table_id, kind, waits in rows:
        with contained(table_id):
            if waits and match_id in attended:
                play.submit(match_id, GoOn())
            elif not waits and match_id not in attended:
                play.submit(match_id, PutDown() if kind == Kind.PRACTICE else Wait())


@compiled.rows
def _without_members() -> QuerySet[Match, Any]:
    # For `~Exists`, PostgreSQL goes by old figures of `seen_at`, and pairs every match and seat.
    attended = Seat.objects.present().values("table")
    empty = (Match.objects.running() | Match.objects.at_leisure()).exclude(table__in=attended)
    return empty.values_list("pk", "table", "table__kind", "unwatched")


def heard_until(match: Match) -> Millis:
    """Up to when the match is known to have been within its members' reach.

    Silence takes some seconds to notice, and no member's time may run out in those.
    """
    if linked := _linked([match.pk]):
        seen = [_latest(_seats_in(linked[0])), _latest(_done_with(linked[0]))]
    else:
        seen = [_latest(Seat.objects.of_members().filter(table=match.table_id))]
    return max((to_millis(at + HEARD_LATELY) for at in seen if at), default=0)


@transaction.atomic
def cancel_if_void(match_id: int) -> None:
    """Under the lock, since a member may be coming back at this moment."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    if not match.cancelled_at and match.state.is_void(to_millis(timezone.now())):
        settle.cancel(match_id)


def _linked(match_ids: Collection[int]) -> list[frozenset[int]]:
    """Matches that wait for each other, as a round's do, go on while anyone attends one of them."""
    answers = signals.ask(signals.linked_matches, Match, match_ids=match_ids)
    return [linked for answer in answers for linked in answer]


def _is_attended(match_ids: Collection[int]) -> bool:
    waiting = Member.objects.online().filter(pk__in=_done_with(match_ids))
    return _seats_in(match_ids).present().exists() or waiting.exists()


def _seats_in(match_ids: Collection[int]) -> SeatQuerySet:
    return Seat.objects.of_members().filter(table__match__in=match_ids)


def _done_with(match_ids: Collection[int]) -> QuerySet[Member]:
    """Whose match is over. They wait for the other matches to end, on whatever page."""
    finished = Player.objects.finished().filter(match__in=match_ids)
    return Member.objects.filter(pk__in=finished.values("member"))


def _latest(rows: QuerySet[Seat] | QuerySet[Member]) -> datetime | None:
    latest: datetime | None = rows.aggregate(at=Max("seen_at"))["at"]
    return latest
