"""Tekrar Oyna: the same table again, for those who accept."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member
from game.actions.matches.start import start_match
from game.actions.tables import entry, lifecycle
from game.models import Status, Table
from game.wording.refusals import RefusedError, TableReason

TIME_TO_ACCEPT = timedelta(seconds=30)


def accept(table_id: int, member: Member) -> None:
    """The first to accept starts the others' time to answer."""
    with lifecycle.changing(table_id) as table:
        seat = table.seats.filter(member=member)
        if table.status != Status.FINISHED or not seat.update(wants_rematch=True):
            raise RefusedError(TableReason.NO_REMATCH)
        entry.require_eligible(member, table)
        table.rematch_until = table.rematch_until or timezone.now() + TIME_TO_ACCEPT
        resolve(table)


def resolve(table: Table) -> None:
    """For a table that is being changed: moves on, once nobody's answer is awaited."""
    if table.status != Status.FINISHED:
        return
    members = table.seats.of_members()
    answers = members.values_list("wants_rematch", flat=True)
    if not any(answers):
        table.rematch_until = None
        return
    if table.rematch_until and table.rematch_until <= timezone.now():
        members.filter(wants_rematch=False).delete()
    elif not all(answers):
        return

    if table.free_positions():
        lifecycle.wait_for_players(table)
    else:
        start_match(table)
