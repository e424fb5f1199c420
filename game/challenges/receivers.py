from typing import Any

from django.dispatch import receiver

from game import signals
from game.challenges import actions
from game.matches.models import Match
from game.tables.models import Competition, Table


@receiver(signals.match_ended)
def tell_challenger(match: Match, table: Table, **kwargs: Any) -> None:
    if table.competition == Competition.CHALLENGE:
        actions.tell_challenger(match.players.get(), table)
