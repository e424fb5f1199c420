from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Member
from game import signals
from game.daily import actions
from game.daily.views.overview import daily_card
from game.matches.models import Match
from game.tables.models import Table


@receiver(signals.match_ended)
def record_result(match: Match, table: Table, **kwargs: Any) -> None:
    if table.is_daily:
        actions.record(match)


@receiver(signals.showing_lobby)
def add_card(member: Member, context: dict[str, Any], **kwargs: Any) -> None:
    context["daily_card"] = daily_card(member)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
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
