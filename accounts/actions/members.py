from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from accounts.models.members import SEEN_AGAIN_AFTER


@transaction.atomic
def note_online(member_ids: Collection[int]) -> None:
    now = timezone.now()
    fading = Q(seen_at=None) | Q(seen_at__lt=now - SEEN_AGAIN_AFTER)
    members = Member.objects.filter(fading, pk__in=member_ids)
    # Two processes' batches could deadlock if they waited for each other's rows.
    unlocked = members.select_for_update(skip_locked=True, no_key=True)
    Member.objects.filter(pk__in=unlocked).update(seen_at=now)


def lock(member: Member) -> bool:
    """Lets one of a member's transactions run at a time. False if the account is gone."""
    return Member.objects.select_for_update(no_key=True).filter(pk=member.pk).exists()


def choose_avatar(member: Member, avatar: str) -> None:
    Member.objects.filter(pk=member.pk).update(avatar=avatar)


def choose_language(member: Member, language: str) -> None:
    Member.objects.filter(pk=member.pk).update(language=language)


def delete(member: Member) -> None:
    Member.objects.filter(pk=member.pk).delete()
