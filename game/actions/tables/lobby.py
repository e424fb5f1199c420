"""The ways to a table: open one, join one, or be put at the best."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import transaction

from accounts.models import Member
from game.actions.matches import play
from game.actions.matches.start import start_match
from game.actions.tables import entry, lifecycle, seating
from game.engine.live.commands import MemberMove
from game.engine.match import PRACTICE_LENGTH
from game.engine.moves import Leave
from game.models import BotLevel, Kind, Seat, Status, Table
from game.wording.refusals import RefusedError, TableReason

# Each candidate after the first is for a race that was lost.
QUICK_PLAY_CANDIDATES = 5


def open_table(host: Member, draft: Table) -> Table:
    """Saves a table with `draft`'s settings and seats its host. A practice table starts at once."""

    @transaction.atomic
    def attempt() -> Table:
        entry.lock_member(host)
        draft.pk = None  # A first attempt that was undone leaves its key behind.
        draft.save()
        with lifecycle.changing(draft.pk) as table:
            seating.take_seat(table, host)
            if table.kind == Kind.PRACTICE:
                table.spectators = False
                start_match(table)
        return table

    return _leaving_idle_seat(host, attempt)


def practise(member: Member, mode: str, bot_level: BotLevel = BotLevel.MEDIUM) -> Table:
    draft = Table(mode=mode, kind=Kind.PRACTICE, length=PRACTICE_LENGTH, bot_level=bot_level)
    return open_table(member, draft)


@transaction.atomic
def go_solo(table: Table, member: Member) -> Table:
    """Stops waiting at `table`, and plays the same game against bots instead."""
    entry.lock_member(member)
    seating.stand_up(table.pk, member)
    same = ("mode", "options", "speed", "length", "bot_level")
    return open_table(member, Table(kind=Kind.PRACTICE, **{f: getattr(table, f) for f in same}))


def join(table_id: int, member: Member, position: int | None = None) -> Table:
    @transaction.atomic
    def attempt() -> Table:
        entry.lock_member(member)
        with lifecycle.changing(table_id) as table:
            seating.take_seat(table, member, position)
        return table

    return _leaving_idle_seat(member, attempt)


def quick_play(member: Member, mode: str, stake: int = 0) -> Table:
    own_table = Table(mode=mode, stake=stake)
    entry.require_eligible(member, own_table)
    suitable = Table.objects.best_for(member, mode, stake)

    @transaction.atomic
    def attempt(table_id: int) -> Table:
        entry.lock_member(member)
        with lifecycle.changing(table_id) as table:
            if not suitable.contains(table):  # Someone whom they block may have just sat down.
                raise RefusedError(TableReason.TABLE_CHANGED)
            seating.take_seat(table, member)
        return table

    for table_id in list(suitable.values_list("pk", flat=True)[:QUICK_PLAY_CANDIDATES]):
        try:
            return _leaving_idle_seat(member, partial(attempt, table_id))
        except RefusedError as refusal:
            if refusal.reason is TableReason.ALREADY_SEATED:
                raise
    return open_table(member, own_table)


def _leaving_idle_seat(member: Member, attempt: Callable[[], Table]) -> Table:
    """A seat where nobody counts on the member gives way to a new one: practice, or a match over.

    It is given up only once nothing else stands in the way, and not in the same transaction, so
    that no two tables are ever locked together.
    """
    try:
        return attempt()
    except RefusedError as refusal:
        if refusal.reason is not TableReason.ALREADY_SEATED:
            raise
    if seat := Seat.objects.select_related("table").filter(member=member).first():
        table = seat.table
        with suppress(RefusedError):  # It has just changed; the second attempt will tell.
            if table.status == Status.FINISHED:
                seating.stand_up(table.pk, member)
            elif table.kind == Kind.PRACTICE and table.match_id:
                play.submit(table.match_id, MemberMove(seat.position, "", Leave()))
    return attempt()
