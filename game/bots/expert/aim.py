"""What the expert plays for: the deal's margin, or in a match, mostly to finish first."""

import math

from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.playouts import AIM, Aim
from game.engine.views import DealView

# Some margin always counts, so a match that is decided is still played well, and for second place.
FOR_MARGIN = 0.15
# With one deal to go, a lead of so many points multiplies a side's odds by e. By how many sides.
SPREAD = {2: 48.0, 3: 44.0, 4: 30.0}
LAST_SPREAD = 2.0  # after the last deal, where a tie is half a win
LEAST_DOUBT = 0.05


def aim(view: DealView) -> Aim:
    """Scaled so that a point of margin is still worth about one point."""
    assert view.seat is not None
    goal: Aim = blank(AIM)
    if view.score is None:
        return goal
    totals, deals_left = view.score.totals, view.score.deals_left
    sides = view.game.sides
    spread_now = SPREAD[len(sides)] * math.sqrt(deals_left + 1)
    odds = sum(math.exp((totals[side[0]] - totals[view.seat]) / spread_now) for side in sides)
    chance = 1 / odds
    goal.totals[: len(totals)] = totals
    goal.spread = SPREAD[len(sides)] * math.sqrt(deals_left) or LAST_SPREAD
    goal.chance_now = chance
    goal.for_margin = FOR_MARGIN
    goal.for_winning = (1 - FOR_MARGIN) * spread_now / max(chance * (1 - chance), LEAST_DOUBT)
    return goal


def likeness_to_margin(view: DealView) -> float:
    """From 0 to 1. The networks rate by margin, which says less as the match nears its end."""
    if view.score is None:
        return 1.0
    return max(FOR_MARGIN, view.score.deals_left / (view.score.deals_left + 1))
