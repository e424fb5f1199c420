"""How places change ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

STARTING_RATING = 1500
BOT_RATING = 1600
PROVISIONAL_MATCHES = 5


class Skill(NamedTuple):
    mu: float  # the rating
    sigma: float  # how unsure it is


NEWCOMER = Skill(STARTING_RATING, 150)
BOT = Skill(BOT_RATING, 50)

# Plackett-Luce would give a third place as much as two tied winners. Beta is the luck of a match,
# fitted to played ones by `measure_skill rating`. With it, 400 points mean about three to one.
BETA, TAU = 250, 6
_model = BradleyTerryFull(beta=BETA, tau=TAU)


def rate(teams: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """The teams' skills after a match. Equal places are a tie."""
    before = [[_model.rating(*skill) for skill in team] for team in teams]
    after = _model.rate(before, ranks=list(map(float, places)))
    return [[Skill(rating.mu, rating.sigma) for rating in team] for team in after]


def limited(sure: Skill, whole: Skill, least: float, most: float) -> Skill:
    """`whole`, or as much of the way to it from `sure` as gains from `least` to `most` points.

    What is left out teaches nothing, so the rating stays that much more ready to move.
    """
    gain = whole.mu - sure.mu
    if least <= gain <= most:
        return whole
    allowed = most if gain > most else least
    return Skill(sure.mu + allowed, sure.sigma + (whole.sigma - sure.sigma) * allowed / gain)
