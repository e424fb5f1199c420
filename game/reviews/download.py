from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.models import Member


def sections(member: Member) -> dict[str, Iterable[Any]]:
    return {
        "reviews": member.reviews.order_by("pk").values(
            "requested_at", "state", "decisions", "mistakes", match_code=F("match__code")
        ),
    }
