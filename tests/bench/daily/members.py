"""How the benchmarks' members play. The more they agree, the more answers are already stored."""

import random

from game import bots
from game.engine.moves import Move, parse_move
from game.engine.views import DealView

OWN_IDEAS = 0.2  # The share of moves that a member picks at random. The rest are the medium bot's.


def choices(
    view: DealView, members: int, rng: random.Random, own_ideas: float = OWN_IDEAS
) -> list[Move]:
    usual = bots.choose(view, bots.Level.MEDIUM, seed=0)
    ideas = view.legal[:3] if view.phase == "bid" else view.legal  # Nobody bids 13 on a whim.
    return [
        parse_move(rng.choice(ideas)) if rng.random() < own_ideas else usual for _ in range(members)
    ]
