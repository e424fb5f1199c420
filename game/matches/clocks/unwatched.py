"""A match never plays on unwatched: it waits, and in the end it is given up."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Member
from game.engine.live.clock import Millis
from game.engine.live.commands import GoOn, PutDown, Wait
from game.matches.actions import play, settle
from game.matches.models import Match, Player
from game.outages import contained
from game.tables.models import Kind, Seat, SeatQuerySet
from game.times import to_millis
from game.tournaments.models import RoundTable

# Sockets are pinged every second as a member's time nears its end, so somebody has been heard
# within this unless all are cut off.
HEARD_LATELY = timedelta(seconds=2)


def stop_and_start() -> None:
    """For the sweep, once it has told the matches who is silent."""
    present = Seat.objects.present().filter(table=OuterRef("table"))
    empty = Match.objects.running().filter(~Exists(present))
    round_id = RoundTable.objects.filter(match=OuterRef("pk")).values("round")
    rows = list(
        empty.annotate(round_id=round_id).values_list(
            "pk", "table", "table__kind", "unwatched", "round_id"
        )
    )
    attended = {key for key in {row[-1] for row in rows} if key and _is_attended(key)}
    for match_id, table_id, kind, waits, key in rows:
        with contained(table_id):
            if waits and key in attended:
                play.submit(match_id, GoOn())
            elif not waits and key not in attended:
                play.submit(match_id, PutDown() if kind == Kind.PRACTICE else Wait())


def heard_until(match: Match) -> Millis:
    """Up to when the match is known to have been within its members' reach.

    Silence takes some seconds to notice, and no member's time may run out in those.
    """
    if place := RoundTable.objects.filter(match=match.pk).only("round").first():
        seen = [_latest(_seats_in(place.round_id)), _latest(_done_with(place.round_id))]
    else:
        seen = [_latest(Seat.objects.of_members().filter(table=match.table_id))]
    return max((to_millis(at + HEARD_LATELY) for at in seen if at), default=0)


@transaction.atomic
def cancel_if_void(match_id: int) -> None:
    """Under the lock, since a member may be coming back at this moment."""
    match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
    if not match.cancelled_at and match.state.is_void(to_millis(timezone.now())):
        settle.cancel(match_id)


def _is_attended(round_id: int) -> bool:
    waiting = Member.objects.online().filter(pk__in=_done_with(round_id))
    return _seats_in(round_id).present().exists() or waiting.exists()


def _matches_in(round_id: int) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=RoundTable.objects.filter(round=round_id).values("match"))


def _seats_in(round_id: int) -> SeatQuerySet:
    return Seat.objects.of_members().filter(table__match__in=_matches_in(round_id))


def _done_with(round_id: int) -> QuerySet[Member]:
    """Whose match is over. They wait for the round's end, on the tournament's page or any other."""
    finished = Player.objects.finished().filter(match__in=_matches_in(round_id))
    return Member.objects.filter(pk__in=finished.values("member"))


def _latest(rows: QuerySet[Seat] | QuerySet[Member]) -> datetime | None:
    latest: datetime | None = rows.aggregate(at=Max("seen_at"))["at"]
    return latest
