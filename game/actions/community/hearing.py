"""Whom a member hears."""

from django.db import transaction

from accounts.actions import blocks
from accounts.models import Member
from game.actions import announce


@transaction.atomic
def set_block(member: Member, name: str, kind: str | None) -> None:
    if other := Member.objects.named(name).first():
        blocks.set_block(member, other, kind)
        announce.member_changed(member)
