"""Nudging a network's weights, so that its errors shrink."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.choice import MOST_MOVES, NEURONS, Choice
from game.bots.expert.kernel.compiler import compiled, layout
from game.bots.expert.kernel.features import ROWS, SLOTS, UNUSED
from game.bots.expert.kernel.network import STEP, VOTES, Network, neuron_input
from game.bots.expert.kernel.position import PLACES, Floats, Integers


class Learner:
    weights: Annotated[NDArray[np.float32], np.float32, (ROWS, NEURONS)]  # before rounding
    rate: Annotated[float, np.float64]
    squared_errors: Annotated[Floats, np.float64, ROWS]  # so far; a row's steps shrink with them
    # Once the deal's own course has been played out, the best move needs no playout of its own.
    foreseen: int
    outlook: Annotated[Floats, np.float64, PLACES]
    # The moves that are tried at one position: their indices, and how far off their ratings were.
    tried: Annotated[Integers, np.int64, MOST_MOVES]
    errors: Annotated[Floats, np.float64, MOST_MOVES]
    slopes: Annotated[NDArray[np.float32], np.float32, (MOST_MOVES, NEURONS)]


LEARNER = layout(Learner)


@compiled
def descend(network: Network, choice: Choice, learner: Learner, tried: int) -> None:
    """One step of AdaGrad on the squared errors, less their mean: the luck of the deal."""
    luck = 0.0
    for attempt in range(tried):
        luck += learner.errors[attempt] / tried
    for attempt in range(tried):
        learner.errors[attempt] -= luck
        for neuron in range(NEURONS):
            fires = neuron_input(network, choice, learner.tried[attempt], neuron) > 0
            learner.slopes[attempt, neuron] = VOTES[neuron] * fires

    for attempt in range(tried):
        for slot in range(SLOTS):
            learner.squared_errors[choice.position_rows[slot]] += learner.errors[attempt] ** 2
            moved = choice.move_rows[learner.tried[attempt], slot]
            learner.squared_errors[moved] += learner.errors[attempt] ** 2
    for attempt in range(tried):
        for slot in range(SLOTS):
            _nudge(network, choice.position_rows[slot], learner, attempt)
            _nudge(network, choice.move_rows[learner.tried[attempt], slot], learner, attempt)


@compiled
def _nudge(network: Network, row: int, learner: Learner, attempt: int) -> None:
    if row == UNUSED:
        return
    size = learner.rate * learner.errors[attempt] / math.sqrt(1 + learner.squared_errors[row])
    step = np.float32(size / STEP)
    for neuron in range(NEURONS):
        weight = learner.weights[row, neuron] + step * learner.slopes[attempt, neuron]
        learner.weights[row, neuron] = weight
        network.weights[row, neuron] = np.rint(weight)
