from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Member
from game import signals


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    fields = ("requested_at", "state", "decisions", "mistakes")
    return {"reviews": member.reviews.order_by("pk").values(*fields, match_code=F("match__code"))}
