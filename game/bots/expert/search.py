"""Spending a budget of simulated cards on one decision."""

import numpy as np

from game.bots.appraisal import Appraisal
from game.bots.expert.encoding import move_number
from game.bots.expert.imagination import WALKERS, Imagination
from game.bots.expert.race import Race
from game.bots.partnership import considerate_cards
from game.engine.deal import Phase
from game.engine.moves import Move, Play, parse_move
from game.engine.views import DealView

# A decision may simulate so many cards for each that is still to be played. A budget of time would
# do as well, but then a seed would not repeat a game.
BUDGET = {Phase.BID: 5000, Phase.TRUMP: 2000, Phase.PLAY: 6000}
FIRST_LAP = 3  # worlds from each walker; each lap has half as many again as the last
# The network's own opinion of the moves counts for as much as so many worlds.
PRIOR_WORLDS = {Phase.BID: 60, Phase.TRUMP: 40, Phase.PLAY: 40}


def choose(view: DealView, seed: int) -> Move:
    if view.phase is Phase.PLAY:
        moves: list[Move] = list(map(Play, considerate_cards(view)))
    else:
        moves = list(map(parse_move, view.legal))
    if len(moves) == 1:
        return moves[0]
    return next(each.move for each in appraise(view, seed) if each.move in moves)


def appraise(view: DealView, seed: int) -> list[Appraisal]:
    """Every legal move of a seat that is to move, best first, and between equals lowest first."""
    imagination = Imagination(view, seed)
    race = _run(
        imagination, BUDGET[view.phase] * imagination.cards_to_play, PRIOR_WORLDS[view.phase]
    )
    appraisals = []
    for move in sorted(map(parse_move, view.legal), key=move_number):
        # Of cards in a sequence only the lowest was tried.
        index = int(np.searchsorted(imagination.moves, move_number(move), side="right")) - 1
        appraisals.append(Appraisal(move, float(race.points[index]), race.gap_error(index)))
    return sorted(appraisals, key=lambda each: -each.points)


def _run(imagination: Imagination, budget: int, prior_worlds: int) -> Race:
    race = Race(imagination.ratings, prior_worlds, WALKERS)
    lap = FIRST_LAP
    while True:
        moves = imagination.moves[race.running]
        playing = len(moves) * imagination.cards_to_play
        cost = WALKERS * (playing + imagination.cards_replayed_for_a_world)
        lap = max(1, min(lap, budget // cost))
        race.add_lap(imagination.margins(moves, imagination.likely_worlds(lap)))
        budget -= lap * cost
        if len(race.running) == 1 or budget < cost:
            return race
        lap += (lap + 1) // 2
