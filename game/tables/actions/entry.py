"""Who may play at a table: asked before they sit down, and again at a rematch."""

from accounts.actions import members
from accounts.models import Block, Member
from game.matches.models import Player
from game.refusals import RefusedError, TableReason
from game.tables.models import Table
from ledger.models import Account


def lock_member(member: Member) -> None:
    """Before any other lock. It keeps an account from going while its member takes a seat."""
    if not members.lock(member):
        raise RefusedError(TableReason.LOGGED_OUT)


def require_welcome(member: Member, table: Table) -> None:
    if table.barred.contains(member):
        raise RefusedError(TableReason.BARRED)
    blockers = Block.objects.filter(other=member, kind=Block.Kind.BLOCK).values("member")
    if table.seats.filter(member__in=blockers).exists():
        raise RefusedError(TableReason.UNWELCOME)


def require_eligible(member: Member, table: Table) -> None:
    if table.stake and member.is_guest:
        raise RefusedError(TableReason.GUEST_NO_GOLD)
    if table.stake and not Account.objects.filter(member=member, balance__gte=table.stake).exists():
        raise RefusedError(TableReason.CANNOT_PAY, stake=table.stake)
    if table.rated and (minutes := Player.objects.minutes_to_wait(member)):
        raise RefusedError(TableReason.MUST_WAIT, minutes=minutes)
