"""Matches that were given away, without the cost of playing them."""

from game.actions.farming import search
from game.models import Inspection, Ring
from game.models.rings import Way
from tests.support.gold import played_match


def thrown_match(members, throwers, way=Way.BIDS, **settings):
    """It is searched as if the expert had found that these members threw it, and no others."""
    match = played_match(members, **settings)
    for player in match.players.all():
        found = way if player.member in throwers else ""
        Inspection.objects.create(player=player, done=True, way=found)
    while search.advance():
        pass
    return match


def reported_ring(members, throwers, **settings):
    for _ in range(3):
        thrown_match(members, throwers, **settings)
    return Ring.objects.latest("pk")
