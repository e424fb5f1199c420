"""Spending a budget of simulated cards on one decision."""

import math
from collections.abc import Sequence

import numpy as np

from game.bots.appraisal import Appraisal, Shortfall
from game.bots.expert.aim import likeness_to_margin
from game.bots.expert.encoding import move_number
from game.bots.expert.imagination import WALKERS, Imagination
from game.bots.expert.natural import natural_first
from game.bots.expert.race import SURPRISE, Race
from game.bots.memory import considerate_cards, from_due_hand
from game.engine.cards import Cards
from game.engine.deal import Phase
from game.engine.moves import Move, Play, parse_move
from game.engine.views import DealView

# A decision may simulate so many cards, in playouts and in finding worlds. A budget of time would
# do as well, but then a seed would not repeat a game.
BUDGET = {Phase.BID: 200_000, Phase.TRUMP: 75_000, Phase.BURY: 75_000, Phase.PLAY: 115_000}
FIRST_LAP = 10  # playouts from each walker; each lap has half as many worlds again as the last
# The network's own opinion of the moves counts for as much as so many worlds.
PRIOR_WORLDS = {Phase.BID: 60, Phase.TRUMP: 40, Phase.BURY: 20, Phase.PLAY: 15}
# And at the first card for so many more. Its errors are small then, beside the luck of a playout.
EARLY_PRIOR_WORLDS = 220
WASTEFUL_LAP = 8
# The first card gets this much more than the usual budget, and the last as much less.
EARLY_BONUS = 0.5
# The budgets that a decision gets at a table. Strict play leaves fewer decisions to think about.
FULL_EFFORT = {
    "ihaleli": 6.5,
    "ihaleli-partners": 4.2,
    "gommeli": 4.0,
    "kozmaca": 1.8,
    "kozmaca-partners": 1.4,
}


def choose(view: DealView, seed: int) -> Move:
    if view.phase is Phase.PLAY:
        moves: list[Move] = list(map(Play, considerate_cards(from_due_hand(view))))
    else:
        moves = list(map(parse_move, view.legal))
    if len(moves) == 1:
        return moves[0]
    imagination = Imagination(view, seed, FULL_EFFORT[view.game.mode])
    if len(imagination.sensible) == 1:
        return min(moves, key=move_number)
    ranked = _rank(view, imagination)
    return next((each.move for each in ranked if each.move in moves), moves[0])


def appraise(view: DealView, seed: int, effort: float | None = None) -> list[Appraisal]:
    """Every legal move of a seat that chooses, best first, and between equals lowest first."""
    imagination = Imagination(view, seed, effort or FULL_EFFORT[view.game.mode])
    ranked = _rank(view, imagination)
    ranked += _wasteful(view, imagination, ranked)
    return sorted(ranked, key=lambda each: -each.points)


def compare_burials(
    view: DealView, burials: Sequence[Cards], seed: int, effort: float
) -> list[Shortfall]:
    """Each is played out whole, and all in the same worlds."""
    imagination = Imagination(view, seed, effort)
    cost = WALKERS * len(burials) * imagination.cards_to_play
    worlds = imagination.likely_worlds(max(1, _budget(view, effort) // cost))
    margins = np.array([imagination.margins_of_burial(cards, worlds) for cards in burials])
    by_walker = (margins[0] - margins).reshape(len(burials), -1, WALKERS).mean(axis=1)
    return [
        Shortfall(float(gaps.mean()), float(gaps.std(ddof=1)) / math.sqrt(WALKERS))
        for gaps in by_walker
    ]


def _budget(view: DealView, effort: float) -> int:
    if view.phase is Phase.PLAY:
        effort *= 1 + EARLY_BONUS * (2 * _share_left(view) - 1)
    return round(effort * BUDGET[view.phase])


def _prior_worlds(view: DealView) -> float:
    early = EARLY_PRIOR_WORLDS * _share_left(view) ** 2 if view.phase is Phase.PLAY else 0
    return PRIOR_WORLDS[view.phase] + early


def _share_left(view: DealView) -> float:
    return 1 - len(view.plays) / (view.game.seats * view.game.hand_size)


def _rank(view: DealView, imagination: Imagination) -> list[Appraisal]:
    """The sensible moves."""
    race = _run(view, imagination)
    lanes = {index: lane for lane, index in enumerate(imagination.sensible.tolist())}
    appraisals = [
        Appraisal(move, float(race.points[lanes[index]]), race.gap_error(lanes[index]))
        for move, index in _legal(view, imagination)
        if index in lanes
    ]
    appraisals.sort(key=lambda each: -each.points)
    return natural_first(appraisals, from_due_hand(view))


def _wasteful(view: DealView, imagination: Imagination, ranked: list[Appraisal]) -> list[Appraisal]:
    """A high card that loses is measured against the lowest of its suit, and is never better."""
    legal, known = _legal(view, imagination), {each.move: each for each in ranked}
    if len(known) == len(legal):
        return []
    worlds = imagination.likely_worlds(math.ceil(WASTEFUL_LAP * min(1, imagination.effort)))
    margins = imagination.margins(imagination.moves, worlds)
    by_walker = margins.reshape(len(margins), -1, WALKERS).mean(axis=1)
    appraisals = []
    for move, index in legal:
        if move in known:
            lower, its_results = known[move], by_walker[index]
            continue
        gaps = by_walker[index] - its_results
        error = math.hypot(lower.standard_error, gaps.std(ddof=1) / math.sqrt(WALKERS))
        appraisals.append(Appraisal(move, lower.points + min(0.0, float(gaps.mean())), error))
    return appraisals


def _legal(view: DealView, imagination: Imagination) -> list[tuple[Move, int]]:
    """From the lowest up, each with the index of what stands for it: the lowest of a sequence."""
    moves = sorted(map(parse_move, view.legal), key=move_number)
    indices = np.searchsorted(imagination.moves, list(map(move_number, moves)), side="right") - 1
    return list(zip(moves, indices.tolist(), strict=True))


def _run(view: DealView, imagination: Imagination) -> Race:
    budget, likeness = _budget(view, imagination.effort), likeness_to_margin(view)
    ratings, prior_worlds = imagination.ratings, round(_prior_worlds(view) * likeness)
    # At a match's end, one rare world in which a move wins it may outweigh all the rest.
    race = Race(ratings[imagination.sensible], prior_worlds, WALKERS, SURPRISE / likeness)
    lap = max(2, FIRST_LAP // max(3, len(imagination.sensible)))
    while True:
        moves = imagination.moves[imagination.sensible[race.running]]
        playing = len(moves) * imagination.cards_to_play
        cost = WALKERS * (playing + imagination.cards_replayed_for_a_world)
        lap = max(1, min(lap, budget // cost))
        race.add_lap(imagination.margins(moves, imagination.likely_worlds(lap)))
        budget -= lap * cost
        if len(race.running) == 1 or budget < cost:
            return race
        lap += (lap + 1) // 2
