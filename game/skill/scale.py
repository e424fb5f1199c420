"""From the points that a member's decisions lost to a figure from 0 to 100.

What they lost to the expert is set against what the easy bot would have lost in the same positions.
So the figure depends neither on how many decisions came, nor on how hard they were.
"""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

EASY, EXPERT = 40, 85  # where those two bots stand, in every game

SHOWN_FROM, SURE_FROM = 3, 10  # matches
HALF_LIFE = 20  # matches
REMEMBERED = 7 * HALF_LIFE
# Everyone starts as if they had played so many deals like the easy bot, so that a few lucky matches
# top no board. A single match is filled up in that way only where it held next to no decisions.
DEALS_AT_THE_START, FEWEST_DEALS = 5, 1.5
LEAST_FOR_AVOIDING = 2  # times what the easy bot loses
# Declaring is the hardest part, so one who leaves every contract to a friend would gain by it.
# What a career lacks of this share of the usual declaring counts at so many times the easy bot's.
DECLARING_DUE, LEAST_FOR_UNDECLARED = 0.5, 1.5
# With a blind burial, the easy and the middling bot lose this share of what their rates foretell.
AT_STAKE_IF_BLIND = 0.82


class Rates(Struct, frozen=True):
    """The points that two of the bots lose, for each point of a decision's difficulty."""

    easy: float
    expert: float


class Fit(Struct, frozen=True):
    """A mode's constants, which `manage.py fit_skill` measures."""

    bidding: Rates
    play: Rates
    at_stake: float  # in a usual deal
    declaring: float  # the part of that which comes with the contracts of one's own side
    medium: int  # where that bot stands
    luck: float  # the standard deviation of a deal's par, less that of the other sides


FITTED = Path(__file__).with_name("fits.json")
FITS = msgspec.json.decode(FITTED.read_bytes(), type=dict[str, Fit])  # by mode


class Loss(NamedTuple):
    """In points, over some decisions. Once it is stored, no later judge changes what it means."""

    lost: float = 0  # to the expert
    at_stake: float = 0  # what the easy bot would have lost

    def plus(self, other: "Loss", weight: float = 1) -> "Loss":
        return Loss(self.lost + weight * other.lost, self.at_stake + weight * other.at_stake)

    def at_least(self, share: float) -> "Loss":
        return Loss(max(self.lost, share * self.at_stake), self.at_stake)

    def with_no_better(self, other: "Loss") -> "Loss":
        return self.plus(other.at_least(self.lost / self.at_stake if self.at_stake else 0))

    def figure(self, unknown: float = 0) -> float:
        """With so many more points at stake that are taken to be lost."""
        share = (self.lost + unknown) / (self.at_stake + unknown)
        odds = _log_odds(EXPERT) + share * (_log_odds(EASY) - _log_odds(EXPERT))
        return round(50 + 50 * math.tanh(odds / 2), 1)


def _log_odds(figure: float) -> float:
    return math.log(figure / (100 - figure))


class Losses(NamedTuple):
    """Those of a match, or of several."""

    bidding: Loss = Loss()
    play: Loss = Loss()
    avoided: Loss = Loss()  # in the moves that the member left to the clock or a stand-in
    undeclared: Loss = Loss()  # below zero for more declaring than was due

    @classmethod
    def from_stored(cls, stored: Iterable[Iterable[float]]) -> Self:
        return cls(*(Loss(*each) for each in stored))

    @property
    def total(self) -> Loss:
        """What was avoided counts as no better than the member's own."""
        return self.bidding.plus(self.play).with_no_better(self.avoided)

    @property
    def as_a_career(self) -> "Losses":
        """In a single match, the cards may well allow no contract."""
        if self.undeclared.at_stake <= 0:
            return self
        return Losses(self.bidding, self.play.with_no_better(self.undeclared), self.avoided)


def figure_of_match(loss: Loss, mode: str) -> float:
    return loss.figure(unknown=max(0, FEWEST_DEALS * FITS[mode].at_stake - loss.at_stake))


class Form(NamedTuple):
    """A member's figures at one time."""

    figure: float
    bidding: float
    play: float


def forms(matches: Iterable[Losses], mode: str) -> Iterator[Form]:
    """After each match, from the first. Recent ones weigh more."""
    fading, so_far = 0.5 ** (1 / HALF_LIFE), Losses()
    unknown = DEALS_AT_THE_START * FITS[mode].at_stake
    for match in matches:
        so_far = Losses(*(new.plus(old, fading) for new, old in zip(match, so_far, strict=True)))
        unknown *= fading
        career = so_far.as_a_career
        total = career.total
        # Each part takes its share of the doubt, so that the whole lies between the two.
        bidding, play = (
            part.figure(unknown * (part.at_stake / total.at_stake if part.at_stake else 1))
            for part in (career.bidding, career.play)
        )
        yield Form(total.figure(unknown), bidding, play)
