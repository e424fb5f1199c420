from collections.abc import Iterable
from typing import Any

from django.db.models import F

from accounts.models import Member


def sections(member: Member) -> dict[str, Iterable[Any]]:
    return {
        "daily_matches": member.daily_attempts.order_by("pk").values(
            "points",
            "ranked",
            "streak",
            day=F("daily__day"),
            mode=F("daily__mode"),
            match_code=F("match__code"),
        ),
        "daily_weeks": member.week_scores.order_by("pk").values(
            "monday", "mode", "score", "matches"
        ),
    }
