"""Who may play at a table: asked before they sit down, and again at a rematch."""

from typing import Any

from django.db.models import Exists, QuerySet

from accounts import compiled
from accounts.actions import members
from accounts.models import Block, Member
from game.matches.models import minutes_to_wait
from game.refusals import RefusedError, TableReason
from game.tables.models import Table
from ledger.models import wallets_of


def lock_member(member: Member) -> None:
    """Before any other lock. It keeps an account from going while its member takes a seat."""
    if not members.lock(member):
        raise RefusedError(TableReason.LOGGED_OUT)


def require_welcome(member: Member, table: Table) -> None:
    [(is_barred, is_blocked)] = _objections(member, table.pk)
    if is_barred:
        raise RefusedError(TableReason.BARRED)
    if is_blocked:
        raise RefusedError(TableReason.UNWELCOME)


@compiled.rows
def _objections(member: Member, table: int) -> QuerySet[Table, Any]:
    barring = Table.barred.through.objects.filter(table=table, member=member)
    blocks = Block.objects.filter(other=member, kind=Block.Kind.BLOCK, member__seat__table=table)
    return Table.objects.filter(pk=table).values_list(Exists(barring), Exists(blocks))


def require_eligible(member: Member, table: Table) -> None:
    if table.stake and member.is_guest:
        raise RefusedError(TableReason.GUEST_NO_GOLD)
    if table.stake and not any(wallet.balance >= table.stake for wallet in wallets_of([member])):
        raise RefusedError(TableReason.CANNOT_PAY, stake=table.stake)
    if table.rated and (minutes := minutes_to_wait(member)):
        raise RefusedError(TableReason.MUST_WAIT, minutes=minutes)
