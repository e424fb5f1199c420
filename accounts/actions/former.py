"""Deleting an account sheds nothing that protects others, and a return takes it all up again."""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts import addresses, budget
from accounts.actions import members, sanctions
from accounts.actions.addresses import is_proved
from accounts.models import Block, FormerMember, HeldBlock, HeldName, Member, Sanction
from accounts.models.former import NAME_HELD_FOR, RECORD_KEPT_FOR, mailbox_digest, name_digest
from accounts.signals import came_back


def hold_name(name: str) -> None:
    until = timezone.now() + NAME_HELD_FOR
    HeldName.objects.update_or_create(digest=name_digest(name), defaults={"until": until})


def keep_record(member: Member, *, is_reported: bool) -> FormerMember | None:
    """Just before the member's deletion, under its lock. None if nothing stands against them."""
    now = timezone.now()
    standing = Q(pk__in=member.sanctions.running().filter(kind__in=Sanction.BANS))
    recent = Q(given_at__gt=now - RECORD_KEPT_FOR, lifted_at=None)
    # A change of name has the names in it.
    kept = member.sanctions.filter(standing | recent).exclude(kind=Sanction.Kind.RENAME)
    blocks = list(member.blocks_by_others.all())
    if not (is_reported or blocks or kept.exists()):
        return None
    mailbox = mailbox_digest(member.email) if is_proved(member) else ""  # It may be a stranger's.
    former = FormerMember.objects.create(
        pk=member.pk, mailbox=mailbox, kept_until=now + RECORD_KEPT_FOR
    )
    kept.update(member=None, former=former)
    HeldBlock.objects.bulk_create(
        HeldBlock(member_id=block.member_id, former=former, kind=block.kind) for block in blocks
    )
    return former


def take_back(member: Member) -> None:
    """The records of deleted accounts at their mailbox become theirs. Not under any other lock."""
    for former in FormerMember.objects.at_address(member.email):
        if is_proved(member):
            _take_back(member, former)


@transaction.atomic
def _take_back(member: Member, former: FormerMember) -> None:
    blocks = former.blocks_by_others.exclude(member=member)
    if not members.lock_any(member, *Member.objects.filter(pk__in=blocks.values("member"))):
        return
    if not lock(former):
        return
    Block.objects.bulk_create(
        (Block(member_id=block.member_id, other=member, kind=block.kind) for block in blocks),
        ignore_conflicts=True,
    )
    former.sanctions.update(member=member, former=None)
    for kind in Sanction.BANS:
        sanctions.keep_longest(member, kind)
    if member.sanctions.ban():
        Member.objects.filter(pk=member.pk).update(logins_ended=F("logins_ended") + 1)
    came_back.send(Member, member=member, former=former)
    former.delete()


def lock(former: FormerMember) -> bool:
    """After any member's. False if they have come back, or are forgotten."""
    return bool(FormerMember.objects.select_for_update().filter(pk=former.pk).values_list("pk"))


def is_another_spelling(address: str, member_id: int | None = None) -> bool:
    """Whether it reaches the mailbox of another member, who is banned from chat or the site."""
    bans = Sanction.objects.in_force().filter(kind__in=Sanction.BANS).exclude(member=member_id)
    mailbox = addresses.mailbox(address)
    theirs = bans.order_by().values_list("member__email", flat=True)
    return any(addresses.mailbox(each) == mailbox for each in theirs)


def purge() -> None:
    now = timezone.now()
    budget.delete(HeldName.objects.filter(until__lte=now))
    for former in FormerMember.objects.filter(kept_until__lte=now):
        with transaction.atomic():
            if lock(former):
                former.delete()
        budget.rest()
