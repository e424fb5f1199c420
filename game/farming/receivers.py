from typing import Any

from django.dispatch import receiver

from game import signals
from game.farming import actions
from game.matches.models import Match
from game.tables.models import Table


@receiver(signals.match_ended)
def queue_for_screening(match: Match, table: Table, **kwargs: Any) -> None:
    if table.stake and match.players.count() > 1:
        actions.ask_for_screening(match)
