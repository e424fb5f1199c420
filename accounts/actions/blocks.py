from django.db import transaction

from accounts.actions import members
from accounts.models import Block, Member


@transaction.atomic
def set_block(member: Member, other: Member, kind: str | None) -> None:
    """With no kind, the member hears the other again."""
    if kind is None:
        member.blocks.filter(other=other).delete()
    elif member != other and members.lock(member, other):
        Block.objects.update_or_create(member=member, other=other, defaults={"kind": kind})
