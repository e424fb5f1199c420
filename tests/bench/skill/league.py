"""A field of players: how strong each truly is, and how soon a few matches tell."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice
from statistics import correlation, fmean, stdev, variance
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from game.bots import Bot
from game.engine.games import Game
from game.engine.match import DEFAULT_LENGTH
from game.engine.records.record import Record
from game.skill import judge, scale
from game.skill.judge import Findings
from ledger import skill as rating
from tests.bench.skill.players import QUICK, play

ROUNDS = 24  # Of these, 3 or 10 are drawn again and again, so that no one season's luck decides.
DRAWS = 60
SLOW_ONES_PLAY = 12  # one deal in so many, of those that measure strength


class Played(NamedTuple):
    names: Sequence[str]  # by seat
    record: Record
    totals: Sequence[int]


def margins(game: Game, field: Mapping[str, Bot], deals: int) -> dict[str, list[float]]:
    """Each player's in each deal, less the mean of the others who held the same cards."""
    rng, found = random.Random(0), defaultdict(list)
    for number in range(deals):
        present = [name for name in field if name in QUICK or number % SLOW_ONES_PLAY == 0]
        present += rng.sample(list(QUICK), len(field) - len(present))
        tables = _tables(game, present, rng)
        ends = [play(game, [field[n] for n in names], f"deal {number}", 1)[1] for names in tables]
        for seat in game.every_seat:
            leads = [judge.lead(game, end.totals, seat) for end in ends]
            for names, lead in zip(tables, leads, strict=True):
                found[names[seat]].append(lead - (sum(leads) - lead) / (len(leads) - 1))
    return dict(found)


def season(game: Game, field: Mapping[str, Bot]) -> list[list[Played]]:
    """Rounds in which everyone plays a match, with new company and cards of their own."""
    rng = random.Random(1)

    def match(names: Sequence[str]) -> Played:
        record, end = play(game, [field[n] for n in names], str(rng.random()), DEFAULT_LENGTH)
        return Played(names, record, end.totals)

    return [list(map(match, _tables(game, list(field), rng))) for _ in range(ROUNDS)]


def _tables(game: Game, names: Sequence[str], rng: random.Random) -> list[list[str]]:
    drawn = rng.sample(names, len(names))
    return [drawn[start : start + game.seats] for start in range(0, len(drawn), game.seats)]


def judged(rounds: Sequence[Sequence[Played]]) -> list[dict[str, Findings]]:
    return [
        {
            name: judge.judge_seat(match.record, seat)
            for match in matches
            for seat, name in enumerate(match.names)
        }
        for matches in rounds
    ]


def correlations(
    game: Game,
    measured: Mapping[str, Sequence[float]],
    rounds: Sequence[Sequence[Played]],
    findings: Sequence[Mapping[str, Findings]],
) -> dict[str, object]:
    """With true strength. `ceiling` is what a perfect figure would get, as strength is measured."""
    strength = {name: fmean(each) for name, each in measured.items()}
    everyone = sorted(strength, key=strength.__getitem__)
    weak = everyone[: len(everyone) // 2]

    def by_skill(order: Sequence[int]) -> dict[str, float]:
        matches = {name: [findings[n][name].losses for n in order] for name in everyone}
        return {name: [*scale.forms(its, game.mode)][-1].figure for name, its in matches.items()}

    def by_rating(order: Sequence[int]) -> dict[str, float]:
        skills = dict.fromkeys(everyone, rating.NEWCOMER)
        for match in (match for number in order for match in rounds[number]):
            teams, places = _teams(game, match)
            after = rating.rate([[skills[name] for name in team] for team in teams], places)
            skills.update(zip(chain(*teams), chain(*after), strict=True))
        return {name: its.mu for name, its in skills.items()}

    def figures(names: Sequence[str], matches: int) -> dict[str, float]:
        found = {
            kind: fmean(
                correlation([figure[n] for n in names], [strength[n] for n in names])
                for figure in (by(order[:matches]) for order in _orders())
            )
            for kind, by in (("skill", by_skill), ("rating", by_rating))
        }
        noise = fmean(variance(measured[name]) / len(measured[name]) for name in names)
        found["ceiling"] = math.sqrt(max(0, 1 - noise / variance(strength[n] for n in names)))
        return {kind: round(each, 2) for kind, each in found.items()}

    return {
        "spread_of_strength": round(stdev(strength.values()), 1),
        "after_3": figures(everyone, 3),
        "after_10": figures(everyone, 10),
        "weaker_half_after_10": figures(weak, 10),
    }


def surprise(seasons: Mapping[Game, Sequence[Sequence[Played]]], beta: float) -> float:
    """The mean log loss with which such a rating foretells who ends ahead. A coin has 0.693."""
    model, losses = BradleyTerryFull(sigma=rating.NEWCOMER.sigma, beta=beta, tau=rating.TAU), []
    for game, rounds in seasons.items():
        for order in islice(_orders(), 4):
            skills = defaultdict(model.rating)
            for match in (match for number in order for match in rounds[number]):
                teams, places = _teams(game, match)
                before = [[skills[name] for name in team] for team in teams]
                for one, other in combinations(range(len(teams)), 2):
                    if places[one] != places[other]:
                        ahead, behind = sorted((one, other), key=places.__getitem__)
                        gap = sum(r.mu for r in before[ahead]) - sum(r.mu for r in before[behind])
                        doubt = sum(r.sigma**2 for r in before[one] + before[other]) + 2 * beta**2
                        losses.append(math.log1p(math.exp(-gap / math.sqrt(doubt))))
                after = model.rate(before, ranks=list(map(float, places)))
                skills.update(zip(chain(*teams), chain(*after), strict=True))
    return round(fmean(losses), 4)


def _teams(game: Game, match: Played) -> tuple[list[list[str]], list[int]]:
    totals = [match.totals[side[0]] for side in game.sides]
    places = [1 + sum(other > own for other in totals) for own in totals]
    return [[match.names[seat] for seat in side] for side in game.sides], places


def _orders() -> Iterator[list[int]]:
    rng = random.Random(2)
    return (rng.sample(range(ROUNDS), ROUNDS) for _ in range(DRAWS))
