"""Whom a member hears, and what staff still have to tell them."""

from django.db import transaction

from accounts.actions import blocks, members
from accounts.models import Member
from game.actions import announce
from game.wording.refusals import RefusedError, TableReason


@transaction.atomic
def set_block(member: Member, name: str, kind: str | None) -> None:
    other = Member.objects.named(name).first()
    if other is None or not blocks.set_block(member, other, kind):
        raise RefusedError(TableReason.NO_SUCH_MEMBER)
    announce.member_changed(member)


def read_warning(member: Member, sanction_id: int) -> None:
    """It goes from all their tabs."""
    members.read_warning(member, sanction_id)
    announce.member_changed(member)
