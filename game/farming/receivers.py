from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import Member
from game import signals
from game.farming import actions
from game.farming.models import Inspection
from game.matches.models import Match
from game.tables.models import Table
from ledger.models import Reputation


@receiver(signals.match_ended)
def queue_for_screening(match: Match, table: Table, **kwargs: Any) -> None:
    if table.stake and match.players.count() > 1:
        actions.ask_for_screening(match)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    inspections = Inspection.objects.filter(player__member=member, done=True).order_by("pk")
    return {
        "reputation": Reputation.objects.filter(member=member).values(
            "matches", "established", "off_boards", "gold_from_bots", "played_on"
        ),
        "rating_from_close_company": member.ratings.order_by("game").values("game", "lift"),
        "played_with": member.acquaintances.order_by("pk").values(
            "matches", name=F("other__username")
        ),
        "inspections": inspections.values(
            "way", "moves", "against_chance", match_code=F("player__match__code")
        ),
    }
