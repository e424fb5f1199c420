"""Tables that the site seats itself: for the daily match, a challenge or a tournament's round."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import IntegrityError, transaction

from accounts.actions import members
from accounts.models import Member
from game.actions.matches import pause, play
from game.actions.matches.start import start_match
from game.actions.tables import lifecycle, lobby, seating
from game.engine.live.commands import Tick
from game.models import BotLevel, Kind, Occasion, Player, Seat, Status, Table
from game.wording.refusals import RefusedError, TableReason


def free_seats(players: Iterable[Member]) -> None:
    """As far as that costs them nothing. Call it before the transaction that seats them."""
    for seat in Seat.objects.filter(member__in=players).select_related("table", "member"):
        if seat.table.status == Status.WAITING:
            assert seat.member is not None
            seating.stand_up_between_matches(seat.member)
        else:
            lobby.give_up_if_idle(seat)


@transaction.atomic
def start_table(seating: Mapping[int, Member], *, occasion: Occasion, **settings: Any) -> Table:
    """Bots fill the other seats. Refused if one of the members sits elsewhere."""
    pause.require_off()  # First, or a caller would free their seats for nothing.
    if seating and not members.lock(*seating.values()):
        raise RefusedError(TableReason.LOGGED_OUT)
    kind = Kind.PRIVATE if occasion == Occasion.TOURNAMENT else Kind.PRACTICE
    usual = {"kind": kind, "bot_level": BotLevel.EXPERT, "spectators": False}
    with lifecycle.opening(Table(occasion=occasion, **usual | settings)) as table:
        _seat(table, seating)
        start_match(table)
    if table.deals_id and table.match_id:  # No salt is awaited.
        play.submit(table.match_id, Tick())
    return table


def take_up(member: Member, table: Table) -> Table:
    """Seats a member again at the daily match that they put down, unless it has ended."""

    def sit() -> Table:
        with lifecycle.changing(table.pk) as locked:
            if locked.status == Status.PLAYING and not locked.seats.filter(member=member).exists():
                position = Player.objects.get(match=locked.match_id, member=member).seat
                _seat(locked, {position: member})
        return locked

    return lobby.changing_seats(member, sit)


def _seat(table: Table, seating: Mapping[int, Member]) -> None:
    seats = [Seat(table=table, position=at, member=member) for at, member in seating.items()]
    try:
        with transaction.atomic():
            Seat.objects.bulk_create(seats)
    except IntegrityError:
        raise RefusedError(TableReason.ALREADY_SEATED) from None
