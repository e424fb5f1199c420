"""Sitting down, standing up, and what a host may do before the start."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Member
from game.actions.matches.start import start_match
from game.actions.tables import entry, lifecycle, rematch
from game.engine.refusals import Reason
from game.models import Kind, Seat, Status, Table
from game.wording.refusals import RefusedError, TableReason


def take_seat(table: Table, member: Member, position: int | None = None) -> None:
    """For a table that is being changed. Without a position, any free seat will do."""
    lifecycle.require_waiting(table)
    _require_seat(table, position)
    if table.barred.contains(member):
        raise RefusedError(TableReason.BARRED)
    own = table.seats.filter(member=member).first()
    if own and position in (None, own.position):
        return
    free = table.free_positions()
    if not free:
        raise RefusedError(TableReason.TABLE_FULL)
    if position is not None and position not in free:
        raise RefusedError(TableReason.SEAT_TAKEN)
    entry.require_eligible(member, table)

    seat = own or Seat(table=table, member=member)
    seat.position = free[0] if position is None else position
    seat.seen_at = timezone.now()
    try:
        with transaction.atomic():
            seat.save()
    except IntegrityError:
        raise RefusedError(TableReason.ALREADY_SEATED) from None
    if table.kind == Kind.PUBLIC and _all_there(table):
        start_match(table)


def stand_up(table_id: int, member: Member) -> None:
    """Costs nothing, and so is refused during a match: that takes the move `leave`."""
    with lifecycle.changing(table_id) as table:
        seat = table.seats.filter(member=member).first()
        if seat is None:
            raise RefusedError(Reason.NO_SEAT)
        if table.status == Status.PLAYING:
            raise RefusedError(TableReason.ALREADY_STARTED)
        seat.delete()
        rematch.resolve(table)


def add_bot(table_id: int, host: Member, position: int) -> None:
    with lifecycle.changing(table_id) as table:
        _require_host(table, host)
        _require_seat(table, position)
        lifecycle.require_bots_allowed(table)
        if position not in table.free_positions():
            raise RefusedError(TableReason.SEAT_TAKEN)
        Seat.objects.create(table=table, position=position)


def clear_seat(table_id: int, host: Member, position: int, seen_version: int) -> None:
    """Removes a bot or a member. A member who is removed cannot sit here again."""
    with lifecycle.changing(table_id) as table:
        _require_host(table, host, seen_version)
        seat = table.seats.filter(position=position).first()
        if seat is None:
            raise RefusedError(TableReason.TABLE_CHANGED)
        if seat.member_id is not None and seat.member_id != host.pk:
            table.barred.add(seat.member_id)
        seat.delete()


def start(table_id: int, host: Member, seen_version: int) -> None:
    with lifecycle.changing(table_id) as table:
        _require_host(table, host, seen_version)
        start_match(table)


def _require_seat(table: Table, position: int | None) -> None:
    if position is not None and position not in table.game.every_seat:
        raise RefusedError(TableReason.NO_SUCH_SEAT)


def _require_host(table: Table, member: Member, seen_version: int | None = None) -> None:
    """With `seen_version`, the seats must still be as the host saw them."""
    lifecycle.require_waiting(table)
    if table.host_id != member.pk:
        raise RefusedError(TableReason.NOT_HOST)
    if seen_version not in (None, table.version):
        raise RefusedError(TableReason.TABLE_CHANGED)


def _all_there(table: Table) -> bool:
    return (
        table.seats.present().count() + table.seats.filter(member=None).count() == table.game.seats
    )
