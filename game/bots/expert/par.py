"""What the expert makes on average with each seat's cards."""

from collections.abc import Sequence

import numpy as np

from game.bots.expert.encoding import card_set, opening
from game.bots.expert.kernel.choice import CHOICE
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.par import mean_points
from game.bots.expert.kernel.position import FACE_DOWN, POSITION
from game.bots.expert.weights import trained_networks
from game.engine.cards import Cards
from game.engine.games import Game
from game.engine.seats import Seat

PLAYS = 64  # for each side


def par(
    game: Game, dealer: Seat, hands: Sequence[Cards], kitty: Cards, seed: int
) -> tuple[float, ...]:
    start = opening(game, game.after(dealer))
    start.hands[FACE_DOWN] = card_set(kitty)
    start.hands[: game.seats] = list(map(card_set, hands))
    tools = trained_networks(game), blank(POSITION), blank(CHOICE)
    rng, sides = np.random.default_rng(seed % 2**64), len(game.sides)
    by_side = [mean_points(start, side, PLAYS, *tools, rng) for side in range(sides)]
    return tuple(by_side[seat % sides] for seat in game.every_seat)
