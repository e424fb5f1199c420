from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.models import Member


def sections(member: Member) -> dict[str, Iterable[Any]]:
    own = member.managed_clubs.all() | member.named_clubs.all()
    return {
        "clubs_managed_or_named": own.order_by("pk").values(
            "code", "name", "is_open", "season", "created_at"
        ),
        "clubs_joined": member.memberships.order_by("pk").values(
            "joined_at", "is_removed", code=F("club__code"), name=F("club__name")
        ),
    }
