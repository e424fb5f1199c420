"""What staff do with gold. Moderators may not: each of these has a permission of its own."""

from uuid import UUID

from django.db import transaction

from accounts.actions import staff as deeds
from accounts.models import Deed, Member
from game.actions.matches import settle
from game.models import Match
from ledger.actions import wallets


@transaction.atomic
def adjust_wallet(
    staff: Member, member: Member, amount: int, reason: str, request_id: UUID
) -> None:
    if wallets.adjust(member, amount, reason, request_id):
        deeds.log(staff, Deed.ADJUST, member, f"{amount:+}", reason)


@transaction.atomic
def cancel_match(staff: Member, match: Match, reason: str) -> None:
    settle.cancel(match.pk)
    deeds.log(staff, Deed.CANCEL, None, match.code, reason)
