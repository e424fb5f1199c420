"""Nudging a network's weights, so that its errors shrink."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.choice import MOST_MOVES, NEURONS, Choice
from game.bots.expert.kernel.compiler import compiled, layout
from game.bots.expert.kernel.features import MOVE_SLOTS, POSITION_SLOTS, ROWS, UNUSED
from game.bots.expert.kernel.network import STEP, VOTES, Network, neuron_input
from game.bots.expert.kernel.position import PLACES, Floats, Integers

# A position's rows push all of its moves alike, so most of what the errors ask of them cancels.
SHARED_ERROR = 0.25
FIRST_SQUARES = 1000.0  # or a rare row would leap at its first error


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
    # For each of them, and last for the position that they share.
    slopes: Annotated[NDArray[np.float32], np.float32, (MOST_MOVES + 1, NEURONS)]


LEARNER = layout(Learner)


@compiled
def descend(network: Network, choice: Choice, learner: Learner, tried: int) -> None:
    """One step of AdaGrad on the squared errors, less their mean: the luck of the deal."""
    luck = 0.0
    for attempt in range(tried):
        luck += learner.errors[attempt] / tried
    slopes = learner.slopes
    for neuron in range(NEURONS):
        slopes[MOST_MOVES, neuron] = 0
    for attempt in range(tried):
        error, index = np.float32(learner.errors[attempt] - luck), learner.tried[attempt]
        for neuron in range(NEURONS):
            fires = neuron_input(network, choice, index, neuron) > 0
            slopes[attempt, neuron] = np.float32(VOTES[neuron] * fires) * error
        for neuron in range(NEURONS):
            slopes[MOST_MOVES, neuron] += slopes[attempt, neuron]

    squares = 0.0
    for attempt in range(tried):
        square = (learner.errors[attempt] - luck) ** 2
        squares += square
        for slot in range(MOVE_SLOTS):
            row = choice.move_rows[learner.tried[attempt], slot]
            _nudge(network, row, learner, attempt, square)
    for slot in range(POSITION_SLOTS):
        _nudge(network, choice.position_rows[slot], learner, MOST_MOVES, squares * SHARED_ERROR)


@compiled
def _nudge(network: Network, row: int, learner: Learner, slope: int, square: float) -> None:
    if row == UNUSED:
        return
    learner.squared_errors[row] += square
    step = np.float32(learner.rate / STEP / math.sqrt(FIRST_SQUARES + learner.squared_errors[row]))
    for neuron in range(NEURONS):
        weight = learner.weights[row, neuron] + step * learner.slopes[slope, neuron]
        learner.weights[row, neuron] = weight
        network.weights[row, neuron] = np.int32(np.rint(weight))
