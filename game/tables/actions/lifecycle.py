"""The frame around every change to a table or its seats."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.forms import model_to_dict
from django.utils import timezone

from accounts import compiled
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import countdown
from game.tables.models import Seat, Status, Table

_WHY_NOT_WAITING: dict[str, TableReason] = {
    Status.PLAYING: TableReason.ALREADY_STARTED,
    Status.FINISHED: TableReason.REMATCH_PENDING,
    Status.CLOSED: TableReason.TABLE_CLOSED,
}


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Locks the table for the block, then saves and announces it. A refusal undoes the block."""
    with transaction.atomic():
        if not (found := _lock(table_id)):
            raise Table.DoesNotExist
        table, before = found[0], model_to_dict(found[0], exclude=("barred", "next_up"))
        yield table
        people = [seat for seat in seats_at(table) if seat.is_a_persons]
        _keep_a_host(table, people)
        countdown.keep(table, people)
        table.version += 1
        table.changed_at = timezone.now()
        changed = [name for name, was in before.items() if table.serializable_value(name) != was]
        table.save(update_fields=changed)
        announce.table_changed(table)


@compiled.objects
def _lock(table_id: int) -> QuerySet[Table]:
    return Table.objects.select_for_update(no_key=True).filter(pk=table_id)


@compiled.objects
def seats_at(table: Table) -> QuerySet[Any]:
    """In the order in which they were taken."""
    seats = Seat.objects.annotate(is_a_persons=Q(member__is_bot_account=False))
    return seats.filter(table=table).order_by("pk")


def require_waiting(table: Table) -> None:
    if table.status != Status.WAITING:
        raise RefusedError(_WHY_NOT_WAITING[table.status])


def require_bots_allowed(table: Table) -> None:
    if not table.bots_allowed:
        raise RefusedError(TableReason.NO_BOTS, stake=HIGHEST_STAKE_WITH_BOTS)


def wait_for_players(table: Table) -> None:
    table.seats.update(wants_rematch=False, waits_until=None)
    table.status = Status.WAITING
    table.waiting_since = timezone.now()
    table.rematch_until = None


def reseat(table: Table, places: Mapping[int, int]) -> None:
    """From old positions to new. All step aside first, since no two may ever share one."""
    aside = table.game.seats
    table.seats.filter(position__in=places).update(position=F("position") + aside)
    for old, new in places.items():
        table.seats.filter(position=old + aside).update(position=new)


def close(table: Table) -> None:
    table.status = Status.CLOSED
    table.rematch_until = None
    table.next_up.clear()
    table.seats.all().delete()


def close_all(tables: QuerySet[Table]) -> list[str]:
    """Arranged tables whose players are being seated elsewhere. Gives their codes, to announce."""
    locking = tables.select_for_update(no_key=True).order_by("pk")
    codes = list(locking.values_list("code", flat=True))
    closing = Table.objects.filter(code__in=codes)
    closed = {"status": Status.CLOSED, "host": None, "rematch_until": None}
    closing.update(**closed, version=F("version") + 1, changed_at=timezone.now())
    Seat.objects.filter(table__in=closing).delete()
    return codes


def _keep_a_host(table: Table, people: Sequence[Seat]) -> None:
    """The role passes to whoever has sat longest. With no person left, the table closes."""
    seated = [seat.member_id for seat in people]
    if table.host_id not in seated:
        table.host_id = seated[0] if seated else None
    if not seated and table.status != Status.PLAYING:
        close(table)
