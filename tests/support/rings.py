"""Matches that were given away, without the cost of playing them."""

from game.farming import actions as farming
from game.farming.models import Inspection, Ring, Way
from tests.support.gold import played_match


def thrown_match(members, throwers, way=Way.BIDS, against_chance=(None, None), **settings):
    """It is searched as if the expert had found that these members threw it, and no others.

    `against_chance` is of their cards, and of the others'.
    """
    match = played_match(members, **settings)
    for player in match.players.all():
        theirs, others = against_chance
        found, score = (way, theirs) if player.member in throwers else ("", others)
        Inspection.objects.create(player=player, done=True, way=found, against_chance=score)
    while farming.advance():
        pass
    return match


def reported_ring(members, throwers, **settings):
    for _ in range(3):
        thrown_match(members, throwers, **settings)
    return Ring.objects.latest("pk")
