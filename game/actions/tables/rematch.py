"""Tekrar Oyna: the same table again, for those who accept."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member
from game.actions.matches import pause
from game.actions.matches.start import start_match
from game.actions.tables import entry, lifecycle
from game.models import Status, Table
from game.wording.refusals import RefusedError, TableReason

TIME_TO_ACCEPT = timedelta(seconds=30)


def accept(table_id: int, member: Member, new_partners: bool = False) -> None:
    """The first to accept starts the others' time to answer."""
    now = timezone.now()
    with lifecycle.changing(table_id) as table:
        seat = table.seats.filter(member=member)
        is_offered = table.status == Status.FINISHED and not table.occasion
        if not is_offered or not seat.update(wants_rematch=True, seen_at=now):
            raise RefusedError(TableReason.NO_REMATCH)
        pause.require_off()
        entry.require_eligible(member, table)
        if new_partners and not table.new_partners:
            _propose_new_partners(table, member)
        table.rematch_until = table.rematch_until or now + TIME_TO_ACCEPT
        resolve(table)


def _propose_new_partners(table: Table, member: Member) -> None:
    if not table.game.partners:
        raise RefusedError(TableReason.NO_PARTNERS)
    table.new_partners = True
    if table.stake:  # The others agreed to risk their gold with another partner, and answer anew.
        table.seats.exclude(member=member).update(wants_rematch=False)
        table.rematch_until = None


def resolve(table: Table) -> None:
    """For a table that is being changed: moves on, once nobody's answer is awaited."""
    if table.status != Status.FINISHED:
        return
    members = table.seats.of_people()
    answers = members.values_list("wants_rematch", flat=True)
    if not any(answers):
        table.rematch_until, table.new_partners = None, False
        return
    if table.rematch_until and table.rematch_until <= timezone.now():
        members.filter(wants_rematch=False).delete()
    elif not all(answers):
        return

    if table.new_partners:
        table.new_partners = False
        # All but the first seat move on by one, so that every pairing comes round in turn.
        moving = table.game.every_seat[1:]
        lifecycle.reseat(table, dict(zip(moving, (*moving[1:], moving[0]), strict=True)))
    if table.free_positions() or _keeps_a_person_out(table):
        lifecycle.wait_for_players(table)
    else:
        start_match(table)


def _keeps_a_person_out(table: Table) -> bool:
    waiting = Member.objects.online().filter(pk__in=table.next_up.values("pk"))
    return table.seats.filter(member=None).exists() and waiting.exists()
