from collections.abc import Iterable
from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Member
from game import signals


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> dict[str, Iterable[Any]]:
    return {
        "reviews": member.reviews.order_by("pk").values(
            "requested_at", "state", "decisions", "mistakes", match_code=F("match__code")
        ),
    }
