from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import SEEN_AGAIN_AFTER, Member


@transaction.atomic
def note_online(member_ids: Collection[int]) -> None:
    now = timezone.now()
    fading = Q(seen_at=None) | Q(seen_at__lt=now - SEEN_AGAIN_AFTER)
    members = Member.objects.filter(fading, pk__in=member_ids)
    # Two processes' batches could deadlock if they waited for each other's rows.
    unlocked = members.select_for_update(skip_locked=True, no_key=True)
    Member.objects.filter(pk__in=unlocked).update(seen_at=now)
