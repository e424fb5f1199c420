"""Tables that the site seats itself: for the daily match, a challenge or a tournament's round."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction

from accounts.actions import members
from accounts.models import Member
from game.engine.live.commands import PutDown, Tick
from game.matches.actions import play
from game.matches.actions.start import begin_together
from game.matches.clocks import schedule
from game.matches.models import Match
from game.refusals import RefusedError, TableReason
from game.tables.actions import lifecycle, lobby, pause, seating
from game.tables.models import BotLevel, Competition, Kind, Seat, Status, Table

Seating = Mapping[int, Member]  # by position. Bots fill the other seats.


def free_seats(players: Iterable[Member]) -> None:
    """As far as that costs them nothing. Call it before the transaction that seats them."""
    for seat in Seat.objects.filter(member__in=players).select_related("table", "member"):
        if seat.table.status == Status.WAITING:
            assert seat.member is not None
            seating.stand_up_between_matches(seat.member)
        else:
            lobby.give_up_if_idle(seat)


def start_table(players: Seating, *, competition: Competition, **settings: Any) -> Table:
    [table] = start_tables([players], competition=competition, **settings)
    return table


@transaction.atomic
def start_tables(
    seatings: Sequence[Seating], *, competition: Competition, **settings: Any
) -> list[Table]:
    """In a few statements, however many they are. Refused if one of the members sits elsewhere."""
    pause.require_off()  # First, or a caller would free their seats for nothing.
    everyone = [member for players in seatings for member in players.values()]
    if everyone and not members.lock(*everyone):
        raise RefusedError(TableReason.LOGGED_OUT)
    kind = competition.table_kind
    settings = {"kind": kind, "bot_level": BotLevel.EXPERT, "spectators": False} | settings
    tables = Table.objects.bulk_create(
        Table(
            competition=competition, host=next(iter(players.values()), None), version=1, **settings
        )
        for players in seatings
    )
    seats = [
        Seat(table=table, position=position, member=players.get(position))
        for table, players in zip(tables, seatings, strict=True)
        for position in table.game.every_seat
    ]
    seating.occupy(seats)
    matches = [Match(table=table) for table in tables]
    begin_together(matches, seats)
    Table.objects.bulk_update(tables, ("match", "status"))
    # Shared deals await no salt. A solo match is dealt, and then waits for its member to connect.
    first = (Tick(), PutDown()) if kind == Kind.PRACTICE else (Tick(),)
    shared = [match for match in matches if match.table.deals_id]
    play.submit_together(play.Order(match, command) for match in shared for command in first)
    for match in matches:
        schedule.keep_alarm_set(match)
    return tables


def take_up(member: Member, table: Table) -> Table:
    """Seats a member again at a solo match that they put down, unless it has ended."""

    def sit() -> Table:
        with lifecycle.changing(table.pk) as locked:
            lobby.sit_again(locked, member)
        return locked

    return lobby.changing_seats(member, sit)
