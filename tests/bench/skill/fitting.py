"""Measures the constants of the scale, in matches among the three bots."""

import random
from collections import defaultdict
from statistics import fmean

from game.bots import Level
from game.engine.games import Game
from game.engine.match import DEFAULT_LENGTH
from game.skill import judge
from game.skill.costs import BIDDING, Cost, costs
from game.skill.scale import Fit, Rates
from tests.bench.skill.players import level, play

WITH_THE_EXPERT = 4  # One match in so many. It is slow, but its costs vary least.


def fit(game: Game, matches: int) -> Fit:
    rng, leads, seats = random.Random(game.mode), list[float](), defaultdict[Level, int](int)
    found = defaultdict[Level, list[Cost]](list)
    for number in range(matches):
        fourth = Level.EASY if number % WITH_THE_EXPERT else Level.EXPERT
        levels = [fourth, Level.MEDIUM, Level.EASY, Level.EASY][: game.seats]
        rng.shuffle(levels)
        record, _ = play(game, list(map(level, levels)), f"fit {number}", DEFAULT_LENGTH)
        par = judge.par(record)
        for seat, its in enumerate(levels):
            found[its] += costs(record, seat)
            seats[its] += 1
            leads.append(judge.lead(game, par, seat))

    def rate(of: Level, *, bidding: bool) -> float:
        its = [cost for cost in found[of] if (cost.turn.view.phase in BIDDING) == bidding]
        return round(sum(cost.counted for cost in its) / sum(cost.difficulty for cost in its), 3)

    bidding, cards = (
        Rates(easy=rate(Level.EASY, bidding=each), expert=rate(Level.EXPERT, bidding=each))
        for each in (True, False)
    )
    rates = Fit(bidding, cards, at_stake=0, declaring=0, medium=0, luck=0)
    easy, medium = (
        judge.losses_of(found[each], rates).total for each in (Level.EASY, Level.MEDIUM)
    )
    declared = -sum(judge.losses_of(its, rates).undeclared.at_stake for its in found.values())
    return Fit(
        bidding,
        cards,
        at_stake=round(easy.at_stake / seats[Level.EASY] / DEFAULT_LENGTH, 1),
        declaring=round(declared / len(leads) / DEFAULT_LENGTH, 1) or 0.0,  # not -0.0
        medium=round(medium.figure()),
        luck=round((fmean(lead**2 for lead in leads) / DEFAULT_LENGTH) ** 0.5, 1),
    )
