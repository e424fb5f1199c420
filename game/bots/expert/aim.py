"""What the expert plays for: the deal's margin, or in a match, mostly to finish first."""

import math

from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.playouts import AIM, Aim
from game.engine.games import Game
from game.engine.seats import Seat
from game.engine.views import DealView, Score

# Some margin always counts, so a match that is decided is still played well, and for second place.
FOR_MARGIN = 0.15
# With one deal to go, a lead of so many points multiplies a side's odds by e. By how many sides.
SPREAD = {2: 48.0, 3: 44.0, 4: 30.0}
LAST_SPREAD = 2.0  # after the last deal, where a tie is half a win
LEAST_DOUBT = 0.05
CAUTION = 1.0  # of a side that is all but sure to win, in the last deal, in spreads


def aim(view: DealView) -> Aim:
    """Scaled so that a point of margin is still worth about one point."""
    assert view.seat is not None
    goal: Aim = blank(AIM)
    if view.score is None:
        return goal
    totals, deals_left = view.score.totals, view.score.deals_left
    sides = view.game.sides
    chance, spread_now = _chance(view.game, view.score, view.seat), _spread(view.game, view.score)
    goal.totals[: len(totals)] = totals
    goal.spread = SPREAD[len(sides)] * math.sqrt(deals_left) or LAST_SPREAD
    goal.chance_now = chance
    goal.for_margin = FOR_MARGIN
    goal.for_winning = (1 - FOR_MARGIN) * spread_now / max(chance * (1 - chance), LEAST_DOUBT)
    return goal


def caution(view: DealView) -> list[float]:
    """For each seat, by how many points a lead in the match puts it off bidding in an auction."""
    game, score = view.game, view.score
    if score is None:
        return [0.0] * game.seats
    even = 1 / len(game.sides)
    most = CAUTION * SPREAD[len(game.sides)] / math.sqrt(score.deals_left + 1)
    leads = ((_chance(game, score, seat) - even) / (1 - even) for seat in game.every_seat)
    return [most * max(0.0, lead) for lead in leads]


def _spread(game: Game, score: Score) -> float:
    return SPREAD[len(game.sides)] * math.sqrt(score.deals_left + 1)


def _chance(game: Game, score: Score, seat: Seat) -> float:
    """To finish first, as things stand before the deal."""
    behind = (score.totals[side[0]] - score.totals[seat] for side in game.sides)
    return 1 / sum(math.exp(points / _spread(game, score)) for points in behind)


def likeness_to_margin(view: DealView) -> float:
    """From 0 to 1. The networks rate by margin, which says less as the match nears its end."""
    if view.score is None:
        return 1.0
    return max(FOR_MARGIN, view.score.deals_left / (view.score.deals_left + 1))
