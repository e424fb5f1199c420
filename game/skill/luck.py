"""What a member was dealt, against what chance allows."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from game.engine.cards import DECK, RANKS, Cards, Suit, suit_of
from game.engine.games import MODES, Game
from game.skill.scale import FITS

BAND = 1.96  # standard deviations, within which 19 of 20 players fall


def aces(hand: Cards) -> int:
    return sum(card[0] == RANKS[-1] for card in hand)


def has_long_suit(hand: Cards) -> bool:
    return max(Counter(map(suit_of, hand)).values()) >= _long(len(hand))


def _long(hand_size: int) -> int:
    """Six cards of 13, and seven of 16."""
    return hand_size // len(Suit) + 3


class Chance(NamedTuple):
    """Of one deal."""

    mean: float
    variance: float


@cache
def chances(game: Game) -> dict[str, Chance]:
    """By the names of a judgement's fields."""
    size, share = game.hand_size, len(Suit) / len(DECK)
    shapes = (each for each in product(range(_long(size)), repeat=len(Suit)) if sum(each) == size)
    short_hands = sum(math.prod(math.comb(len(RANKS), n) for n in shape) for shape in shapes)
    long = 1 - short_hands / math.comb(len(DECK), size)
    without_replacement = (len(DECK) - size) / (len(DECK) - 1)
    return {
        "aces": Chance(size * share, size * share * (1 - share) * without_replacement),
        "long_suits": Chance(long, long * (1 - long)),
        "par_lead": Chance(0, FITS[game.mode].luck ** 2),
    }


class Luck(NamedTuple):
    dealt: int
    least: int
    most: int
    deviations: float  # from the mean


def luck(what: str, dealt: float, deals_by_mode: Mapping[str, int]) -> Luck:
    each = [(chances(MODES[mode])[what], deals) for mode, deals in deals_by_mode.items()]
    mean = sum(chance.mean * deals for chance, deals in each)
    spread = math.sqrt(sum(chance.variance * deals for chance, deals in each))
    least, most = round(mean - BAND * spread), round(mean + BAND * spread)
    return Luck(round(dealt), max(0, least) if mean else least, most, (dealt - mean) / spread)
