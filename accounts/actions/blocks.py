from django.db import transaction

from accounts.actions import members
from accounts.models import Block, Member


@transaction.atomic
def set_block(member: Member, other: Member, kind: str | None) -> bool:
    """With no kind, the member hears the other again. False if there is no such other member."""
    if member == other or not members.lock(member, other):
        return False
    if kind is None:
        member.blocks.filter(other=other).delete()
    else:
        Block.objects.update_or_create(member=member, other=other, defaults={"kind": kind})
    return True
