from typing import Any

from django.dispatch import receiver

from accounts.models import Member
from game import signals
from game.daily import actions
from game.daily.views.overview import daily_card
from game.matches.models import Match
from game.tables.models import Competition, Table


@receiver(signals.match_ended)
def record_result(match: Match, table: Table, **kwargs: Any) -> None:
    if table.competition == Competition.DAILY:
        actions.record(match)


@receiver(signals.showing_lobby)
def add_card(member: Member, context: dict[str, Any], **kwargs: Any) -> None:
    context["daily_card"] = daily_card(member)
