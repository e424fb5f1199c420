"""Sitting down, standing up, and what a host may do before the start."""

import random
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import compiled
from accounts.models import Member
from game.engine.live.commands import TakeBotSeat
from game.engine.refusals import Reason
from game.matches.actions import play
from game.matches.actions.start import start_match
from game.matches.models import Player
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import countdown, entry, lifecycle, pause, rematch
from game.tables.models import Seat, Status, Table

TIME_TO_SIGN_UP = timedelta(minutes=15)


def take_seat(table: Table, member: Member, position: int | None = None) -> None:
    """For a table that is being changed. Without a position, any seat on offer will do."""
    if table.status == Status.CLOSED:
        raise RefusedError(TableReason.TABLE_CLOSED)
    _require_seat(table, position)
    seats = lifecycle.seats_at(table)
    if own := next((seat for seat in seats if seat.member_id == member.pk), None):
        _move(table, own, position)
        return

    entry.require_welcome(member, table)
    position = _seat_on_offer(table, seats, position)
    entry.require_eligible(member, table)
    others = [seat for seat in seats if seat.position != position]
    if others != seats:
        table.seats.filter(position=position).delete()  # a bot's
    # Who sits down after a match has come for the next.
    seat = Seat(table=table, position=position, member=member)
    seat.wants_rematch = table.status == Status.FINISHED
    occupy([seat])
    if (table.pk,) in _awaited_by(member):
        table.next_up.remove(member)

    if table.status == Status.PLAYING:
        _replace_bot(table, member, position)
    elif table.status == Status.FINISHED:
        rematch.resolve(table)
    elif table.starts_by_itself([*others, seat]):
        start_match(table)


def occupy(seats: list[Seat]) -> None:
    """The database refuses a member who sits elsewhere, and the transaction is then lost."""
    try:
        Seat.objects.bulk_create(seats)
    except IntegrityError:
        raise RefusedError(TableReason.ALREADY_SEATED) from None


@compiled.rows
def _awaited_by(member: Member) -> QuerySet[Any, Any]:
    return Table.next_up.through.objects.filter(member=member).values_list("table")


def _seat_on_offer(table: Table, seats: list[Seat], position: int | None) -> int:
    on_offer = table.seats_on_offer(seats)
    if not on_offer and table.status == Status.PLAYING:
        raise RefusedError(TableReason.ALREADY_STARTED)
    if not on_offer:
        full = TableReason.REMATCH_PENDING if table.rematch_until else TableReason.TABLE_FULL
        raise RefusedError(full)
    if position is not None and position not in on_offer:
        raise RefusedError(TableReason.SEAT_TAKEN)
    return on_offer[0] if position is None else position


def _replace_bot(table: Table, member: Member, position: int) -> None:
    assert table.match_id is not None
    if Player.objects.filter(match=table.match_id, member=member).exists():
        raise RefusedError(TableReason.ALREADY_PLAYED)  # They have seen another hand.
    Player.objects.create(match_id=table.match_id, seat=position, member=member, kind=table.kind)
    announce.table_changed(table)  # First, so that their sockets know whose frame to pick.
    play.submit(table.match_id, TakeBotSeat(position))


def _move(table: Table, own: Seat, position: int | None) -> None:
    """To a free seat. The host may also change places with anyone."""
    lifecycle.require_waiting(table)
    if position is None or position == own.position:
        return
    if position not in table.free_positions() and own.member_id != table.host_id:
        raise RefusedError(TableReason.SEAT_TAKEN)
    lifecycle.reseat(table, {own.position: position, position: own.position})


@transaction.atomic
def wait_for_seat(table_id: int, member: Member, waiting: bool = True) -> None:
    """Tells the table that the member would like the next seat that is on offer."""
    entry.lock_member(member)
    if Table.objects.filter(pk=table_id, next_up=member).exists() == waiting:
        return  # A new version for nothing would refuse the host's next tap.
    with lifecycle.changing(table_id) as table:
        if not waiting:
            table.next_up.remove(member)
            return
        entry.require_welcome(member, table)
        if table.seats.filter(member=member).exists():
            raise RefusedError(TableReason.ALREADY_SEATED)
        if not table.has_room_next_match(table.seats.all()):
            raise RefusedError(TableReason.TABLE_FULL)
        entry.require_eligible(member, table)
        table.next_up.add(member)


def leave_queues(member: Member) -> None:
    """After the commit, since no two tables are locked together."""
    awaited = _awaited_by(member)

    def leave() -> None:
        for (table_id,) in awaited:
            with lifecycle.changing(table_id) as table:
                table.next_up.remove(member)

    if awaited:
        transaction.on_commit(leave, robust=True)


def keep_seat(guest: Member, keeping: bool = True) -> None:
    """While a guest signs up, their seat goes neither to a rematch nor for their silence."""
    seat = Seat.objects.filter(member=guest, table__competition="").first()
    if seat and seat.is_kept != keeping:  # A new version for nothing would refuse the host's tap.
        with lifecycle.changing(seat.table_id) as table:
            until = timezone.now() + TIME_TO_SIGN_UP if keeping else None
            table.seats.filter(member=guest).update(kept_until=until)


def stand_up(table_id: int, member: Member) -> None:
    """Costs nothing, and so is refused during a match: that takes the move `leave`."""
    with lifecycle.changing(table_id) as table:
        seat = table.seats.filter(member=member).first()
        if seat is None:
            raise RefusedError(Reason.NO_SEAT)
        if table.holds_its_players:
            raise RefusedError(TableReason.ALREADY_STARTED)
        seat.delete()
        rematch.resolve(table)


def stand_up_between_matches(member: Member) -> None:
    """From wherever they sit, unless that would be leaving a match."""
    if seat := Seat.objects.filter(member=member).first():
        with suppress(RefusedError):
            stand_up(seat.table_id, member)


def wait_longer(table_id: int, member: Member) -> None:
    """Puts the bots off, as far as this member is concerned."""
    with lifecycle.changing(table_id) as table:
        lifecycle.require_waiting(table)
        now = timezone.now()
        until = now + countdown.PUT_OFF_FOR * settings.TIME_SCALE
        if not table.seats.filter(member=member).update(waits_until=until, seen_at=now):
            raise RefusedError(Reason.NO_SEAT)


def add_bot(table_id: int, host: Member, position: int) -> None:
    with lifecycle.changing(table_id) as table:
        lifecycle.require_waiting(table)
        _require_host(table, host)
        _require_seat(table, position)
        lifecycle.require_bots_allowed(table)
        if position not in table.free_positions():
            raise RefusedError(TableReason.SEAT_TAKEN)
        Seat.objects.create(table=table, position=position)


def clear_seat(table_id: int, host: Member, position: int, seen_version: int) -> None:
    """Removes a bot or a member. A member who is removed cannot sit here again."""
    with lifecycle.changing(table_id) as table:
        # After a match too, or a host would have to play again with one whom they have blocked.
        if table.status != Status.FINISHED or not table.takes_newcomers:
            lifecycle.require_waiting(table)
        _require_host(table, host, seen_version)
        seat = table.seats.filter(position=position).first()
        if seat is None:
            raise RefusedError(TableReason.TABLE_CHANGED)
        if seat.member_id is not None and seat.member_id != host.pk:
            table.barred.add(seat.member_id)
        seat.delete()
        rematch.resolve(table)


def shuffle_seats(table_id: int, host: Member) -> None:
    with lifecycle.changing(table_id) as table:
        lifecycle.require_waiting(table)
        _require_host(table, host)
        seats = table.game.every_seat
        lifecycle.reseat(table, dict(enumerate(random.sample(seats, len(seats)))))


def start(table_id: int, host: Member, seen_version: int) -> None:
    with lifecycle.changing(table_id) as table:
        lifecycle.require_waiting(table)
        _require_host(table, host, seen_version)
        pause.require_off()
        table.seats.filter(member=host).update(seen_at=timezone.now())
        if table.would_stake_the_absent(table.seats.all()):
            raise RefusedError(TableReason.NOT_ALL_HERE)
        start_match(table)


def _require_seat(table: Table, position: int | None) -> None:
    if position is not None and position not in table.game.every_seat:
        raise RefusedError(TableReason.NO_SUCH_SEAT)


def _require_host(table: Table, member: Member, seen_version: int | None = None) -> None:
    """With `seen_version`, the seats must still be as the host saw them."""
    if table.host_id != member.pk:
        raise RefusedError(TableReason.NOT_HOST)
    if seen_version not in (None, table.version):
        raise RefusedError(TableReason.TABLE_CHANGED)
