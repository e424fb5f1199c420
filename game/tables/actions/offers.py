"""One who waits for people goes over to those who were offered: see `company.offers_at`."""

from django.db import transaction

from accounts.models import Member
from game.matches.actions import settle
from game.matches.models import Match
from game.refusals import RefusedError, TableReason
from game.tables.actions import countdown, entry, lifecycle, lobby, matchmaking, seating
from game.tables.company import is_looking
from game.tables.models import Kind, Seat, Status, Table


def take(table_id: int, member: Member) -> Table:
    """Gives the table at which the member now sits. A refusal leaves them where they were."""
    with transaction.atomic():
        entry.lock_member(member)
        seat = Seat.objects.filter(member=member, table__kind=Kind.PUBLIC).first()
        if seat and seat.table.status != Status.FINISHED:
            return _go_over(member, *_lock_both(seat.table_id, table_id))
    return lobby.join(table_id, member)


def _lock_both(own_id: int, other_id: int) -> tuple[Table, Table]:
    """So two who take each other's offer at once go in turn, and the second finds the first."""
    both = Table.objects.filter(pk__in=(own_id, other_id))
    running = Match.objects.filter(pk__in=both.filter(status=Status.PLAYING).values("match"))
    locked = running.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)
    match_ids = set(locked)
    tables = {table.pk: table for table in both.select_for_update(no_key=True).order_by("pk")}
    if any(t.status == Status.PLAYING and t.match_id not in match_ids for t in tables.values()):
        raise RefusedError(TableReason.TABLE_CHANGED)  # It is too late to lock that match.
    return tables[own_id], tables[other_id]


def _go_over(member: Member, own: Table, other: Table) -> Table:
    seat = own.seats.filter(member=member).first()
    if seat is None:  # A merge has just moved them.
        raise RefusedError(TableReason.TABLE_CHANGED)
    here, there = (table.seats.present().of_people().count() for table in (own, other))
    if own == other or (here > 1 and here > there):
        return own  # The company has come to them.
    if not is_looking(own):
        raise RefusedError(TableReason.ALREADY_STARTED)
    if other.kind != Kind.PUBLIC or not there:
        raise RefusedError(TableReason.NOBODY_THERE)

    is_hosts_word = not own.quick and own.host_id == member.pk
    if is_hosts_word and matchmaking.merge(own.pk, other.pk):
        return other
    if own.status == Status.PLAYING:
        assert own.match_id is not None
        settle.cancel(own.match_id)
    else:
        seating.stand_up(own.pk, member)
    with lifecycle.changing(other.pk) as table:
        seating.take_seat(table, member)
        if table.counts_down:  # Their wait does not begin again.
            until = seat.waits_until or countdown.ends_at(stake=0)
            if (
                not own.stake
                and table.starts_at
                and table.starts_at > countdown.ends_at(table.stake)
            ):
                # The bots were put off here. They get this stake's whole wait in which to agree.
                until += countdown.ends_at(table.stake) - countdown.ends_at(stake=0)
            table.seats.filter(member=member).update(waits_until=until)
    return table
