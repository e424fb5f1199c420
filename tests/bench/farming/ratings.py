"""What the limits cost honest members, and what they leave to a ring that always wins.

Places are drawn from each member's true skill, since thousands of matches are needed, and go
through the ledger's own code. Beside it runs the rating model without any limit.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any

from game.engine import standings
from game.engine.games import MODES
from ledger import skill
from ledger.actions import results
from ledger.actions.results import Finisher, Team
from ledger.models import Period, Rating, RatingChange, Tally
from tests.bench.seeding import new_members

FIRST_MEMBERS, NEWCOMERS, CIRCLES = 84, 24, 6
ROUNDS, NEWCOMERS_JOIN_AFTER = 30, 10
MEASURED_AFTER = (5, 10, 20, 30)
RING_MATCHES = 40
SPREAD = 150  # of true skill
LUCK = 420  # in one match, so that 400 points are odds of three to one
STAKE = 250

Lineup = Sequence[int | None]  # by seat, with None for a bot


class Site:
    def __init__(self, mode: str, rng: Random) -> None:
        self.mode, self.game, self.rng = mode, MODES[mode], rng
        self.truth: dict[int | None, float] = {None: skill.BOT_RATING}
        self.unlimited = defaultdict[int | None, skill.Skill](lambda: skill.NEWCOMER)
        self._codes = map(str, itertools.count())

    def sign_up(self, count: int) -> list[int]:
        joined = [member.pk for member in new_members(count)]
        self.truth |= {pk: self.rng.gauss(skill.STARTING_RATING, SPREAD) for pk in joined}
        return joined

    def tables(self, members: Sequence[int]) -> Iterator[list[int]]:
        mixed, seats = self.rng.sample(members, len(members)), self.game.seats
        return (mixed[first : first + seats] for first in range(0, len(mixed), seats))

    def play(self, lineup: Lineup, *, fixed: bool = False) -> None:
        """A match that is fixed ends in the order of the seats."""
        form = [self.rng.gauss(self.truth[each], LUCK) for each in lineup]
        sides = [self.game.side_of(seat) for seat in self.game.every_seat]
        places = standings.places(
            tuple(-min(side) if fixed else round(sum(form[s] for s in side)) for side in sides)
        )
        prizes = standings.prizes(self.game, places, STAKE)
        seats = [
            Finisher(each, each is None, place == 1, prize - STAKE)
            for each, place, prize in zip(lineup, places, prizes, strict=True)
        ]
        teams = [Team(places[side[0]], [seats[s] for s in side]) for side in self.game.sides]
        results.record(next(self._codes), self.mode, teams)

        self.unlimited[None] = skill.BOT
        before = [[self.unlimited[each.member_id] for each in team.finishers] for team in teams]
        for team, after in zip(teams, skill.rate(before, [t.place for t in teams]), strict=True):
            self.unlimited.update(zip((f.member_id for f in team.finishers), after, strict=True))

    def errors(self, *groups: Sequence[int]) -> dict[str, int]:
        """Root mean square, in points. Of several groups, each is measured against its own mean."""

        def error(rating_of: Callable[[int], float]) -> int:
            gaps = [[rating_of(pk) - self.truth[pk] for pk in group] for group in groups]
            centred = (g - fmean(group) * (len(groups) > 1) for group in gaps for g in group)
            return round(sqrt(fmean(gap**2 for gap in centred)))

        stored = dict(Rating.objects.values_list("member", "mu"))
        return {
            "before": error(lambda pk: self.unlimited[pk].mu),
            "after": error(stored.__getitem__),
        }


def run(mode: str, rng: Random) -> dict[str, Any]:
    site = Site(mode, rng)
    first, newcomers = site.sign_up(FIRST_MEMBERS), site.sign_up(NEWCOMERS)
    circles = [site.sign_up(site.game.seats) for _ in range(CIRCLES)]
    errors: dict[str, dict[int, Any]] = defaultdict(dict)
    for played in range(1, ROUNDS + 1):
        for company in (first + newcomers * (played > NEWCOMERS_JOIN_AFTER), *circles):
            for lineup in site.tables(company):
                site.play(lineup)
        if played in MEASURED_AFTER:
            errors["a_new_sites_members"][played] = site.errors(first)
            errors["friends_among_themselves"][played] = site.errors(*circles)
        if (theirs := played - NEWCOMERS_JOIN_AFTER) in MEASURED_AFTER:
            errors["newcomers"][theirs] = site.errors(newcomers)
    mixed = RatingChange.objects.filter(rating__member__in=first + newcomers)
    return {
        "error_by_matches": errors,
        "share_counted": round(mixed.filter(counted=True).count() / mixed.count(), 2),
        "rings": rings(site, first),
    }


def rings(
    site: Site, regulars: Sequence[int], matches: int = RING_MATCHES, mixing_rounds: int = 10
) -> dict[str, Any]:
    """What each kind gains in so many matches, all on one day."""
    others = site.game.seats - 1
    same, crowd, helpers = site.sign_up(others), site.sign_up(12), site.sign_up(others)
    for _ in range(mixing_rounds):  # They first play as a club would, to pass for regulars.
        for lineup in site.tables(crowd):
            site.play(lineup)
    owners, old_hand, friends = iter(site.sign_up(4)), regulars[0], regulars[1 : others + 1]
    kinds: dict[str, tuple[int, Callable[[], Lineup]]] = {
        "same_accounts": (next(owners), lambda: same),
        "fresh_accounts": (next(owners), lambda: site.sign_up(others)),
        "twelve_that_mix": (next(owners), lambda: site.rng.sample(crowd, others)),
        "one_account_and_bots": (next(owners), lambda: [helpers[0], *[None] * (others - 1)]),
        "owned_by_a_regular": (old_hand, lambda: helpers),
    }
    gains = {kind: _gain(site, *ring, matches) for kind, ring in kinds.items()}
    return gains | {"regulars_and_a_bot": _gold_from_a_bot(site, friends, matches)}


def _gain(site: Site, owner: int, table: Callable[[], Lineup], matches: int) -> dict[str, int]:
    def standing() -> tuple[float, ...]:
        rating = Rating.objects.filter(member=owner).first() or Rating()
        counted = RatingChange.objects.filter(rating__member=owner, counted=True).count()
        return site.unlimited[owner].mu, rating.mu, counted, _board_gold(owner)

    before = standing()
    for _ in range(matches):
        site.play([owner, *table()], fixed=True)
    names = ("lift_before", "lift_after", "matches_counted", "board_gold")
    return {n: round(new - old) for n, old, new in zip(names, before, standing(), strict=True)}


def _gold_from_a_bot(site: Site, friends: Sequence[int], matches: int) -> dict[str, int]:
    """The bot comes last, and they take turns to win. What they have together is the site's."""
    before = sum(map(_board_gold, friends))
    for turn in range(matches):
        first = turn % len(friends)
        site.play([*friends[first:], *friends[:first], None], fixed=True)
    return {"board_gold_each": (sum(map(_board_gold, friends)) - before) // len(friends)}


def _board_gold(member_id: int) -> int:
    tally = Tally.objects.filter(member=member_id, period=Period.EVER).first()
    return tally.gold if tally else 0
