from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.models import Friendship, Member


def sections(member: Member) -> dict[str, Iterable[Any]]:
    return {
        "friendships": Friendship.objects.of(member).values(
            "state", "asked_at", by=F("asker__username"), to=F("asked__username")
        ),
    }
