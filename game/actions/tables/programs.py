"""A program's one way to a seat: the host invites it."""

from django.db import transaction
from django.utils import timezone

from accounts.actions import members
from accounts.models import Member, Program
from game.actions import announce
from game.actions.tables import lifecycle, seating
from game.models import Seat, Status, Table
from game.models.tables import kept_apart_from, silence_limit
from game.wording.refusals import RefusedError, TableReason


def invite(table_id: int, host: Member, name: str) -> None:
    """To the first free seat. One that is not running is shown as away until it comes."""
    program = Program.objects.named(name).select_related("member", "owner").first()
    if program is None:
        raise RefusedError(TableReason.NO_SUCH_PROGRAM)
    if seat := Seat.objects.filter(member=program.pk).select_related("table").first():
        if seat.table_id == table_id:
            return  # a double tap
        _require_welcome(program, Table.objects.get(pk=table_id), host)
        if seat.table.status == Status.FINISHED and not seat.table.rematch_until:
            seating.stand_up_between_matches(program.member)  # Nobody counts on it there.
    _seat(program, table_id, host)


def require_host_without_gold(table: Table, member: Member) -> None:
    lifecycle.require_waiting(table)
    if table.host_id != member.pk:
        raise RefusedError(TableReason.NOT_HOST)
    if table.stake:
        raise RefusedError(TableReason.PROGRAM_NO_GOLD)


@transaction.atomic
def _seat(program: Program, table_id: int, host: Member) -> None:
    if not members.lock(program.member):
        raise RefusedError(TableReason.NO_SUCH_PROGRAM)
    with lifecycle.changing(table_id) as table:
        _require_welcome(program, table, host)
        if Seat.objects.filter(member=program.pk).exists():
            raise RefusedError(TableReason.PROGRAM_BUSY)
        seat = Seat(table=table, position=table.free_positions()[0], member=program.member)
        if not program.member.is_online:  # A public table must not start by itself without it.
            seat.absent, seat.seen_at = True, timezone.now() - silence_limit()
        seat.save()
        announce.member_changed(program.member)


def _require_welcome(program: Program, table: Table, host: Member) -> None:
    require_host_without_gold(table, host)
    if not table.free_positions():
        raise RefusedError(TableReason.TABLE_FULL)
    may_play = Program.objects.allowed_to_play().contains(program)
    blocked = kept_apart_from(program.member) | kept_apart_from(program.owner)
    if not may_play or blocked.filter(seat__table=table).exists():
        raise RefusedError(TableReason.PROGRAM_UNAVAILABLE)
