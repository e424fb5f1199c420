from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import compiled
from accounts.models import Member, Sanction
from accounts.models.members import SEEN_AGAIN_AFTER


@transaction.atomic
def note_online(member_ids: Collection[int]) -> None:
    now = timezone.now()
    fading = Q(seen_at=None) | Q(seen_at__lt=now - SEEN_AGAIN_AFTER)
    members = Member.objects.filter(fading, pk__among=member_ids)
    # Two processes' batches could deadlock if they waited for each other's rows.
    unlocked = members.select_for_update(skip_locked=True, no_key=True)
    Member.objects.filter(pk__in=unlocked).update(seen_at=now)


def keep_online(member: Member) -> None:
    if member.fading_from_online:
        note_online([member.pk])


def lock(actor: Member, *others: Member) -> bool:
    """One transaction at a time acts for or on a member.

    False if any of them is gone, or if the actor has been banned since they were loaded.
    """
    locked = dict(_lock([actor, *others]))
    return locked.get(actor.pk) == actor.logins_ended and all(m.pk in locked for m in others)


def lock_any(member: Member, *others: Member) -> bool:
    """Banned or not. False if the first is gone."""
    return member.pk in dict(_lock([member, *others]))


@compiled.rows
def _lock(members: Collection[Member]) -> QuerySet[Member, Any]:
    rows = Member.objects.select_for_update(no_key=True).filter(pk__among=members)
    return rows.order_by("pk").values_list("pk", "logins_ended")


def read_warning(member: Member, sanction_id: int) -> None:
    unread = Sanction.objects.answered_for_by(member).notices().filter(until=None)
    unread.filter(pk=sanction_id).update(until=timezone.now())


def choose_avatar(member: Member, avatar: str) -> None:
    Member.objects.filter(pk=member.pk).update(avatar=avatar)


def choose_language(member: Member, language: str) -> None:
    Member.objects.filter(pk=member.pk).update(language=language)


def note_browser_language(member: Member, language: str) -> None:
    if not member.language and language != member.browser_language:
        Member.objects.filter(pk=member.pk).update(browser_language=language)


def hide_online(member: Member, hides: bool) -> None:
    Member.objects.filter(pk=member.pk).update(hides_online=hides)


def delete(member: Member) -> None:
    Member.objects.filter(pk=member.pk).delete()
