from datetime import date
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import Member
from game import signals
from game.daily import actions
from game.daily.models import DailyMatch
from game.daily.views.overview import daily_card
from game.matches.models import Match
from game.tables.models import Table

MOST_WHO_TIE = 3  # for first place, and are named on the home page


@receiver(signals.match_ended)
def record_result(match: Match, table: Table, **kwargs: Any) -> None:
    if table.is_daily:
        actions.record(match)


@receiver(signals.showing_lobby)
def add_card(member: Member, context: dict[str, Any], **kwargs: Any) -> None:
    context["daily_card"] = daily_card(member)


@receiver(signals.days_winners)
def name_winners(day: date, **kwargs: Any) -> signals.Winners:
    """Who came first in each game. A day's cards are no secret once it is over."""
    matches = DailyMatch.objects.filter(day=day, results__gt=0).order_by("pk")
    winners = []
    for match in matches.defer("expert_json"):
        board = match.attempts.on_the_board().best_first().select_related("member")
        leaders = list(board[:MOST_WHO_TIE])
        feat = _("Daily match: %(game)s") % {"game": match.get_mode_display()}
        winners += [(each.member, feat) for each in leaders if each.points == leaders[0].points]
    return winners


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
