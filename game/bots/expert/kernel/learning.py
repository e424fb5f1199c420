"""Self-play: each move is tried out, and the ratings are nudged towards what happened."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.bits import count, highest
from game.bots.expert.kernel.choice import MOST_MOVES, NEURONS, Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point, layout
from game.bots.expert.kernel.features import ROWS, SLOTS
from game.bots.expert.kernel.network import (
    VOTES,
    Network,
    distinct_moves,
    neuron_input,
    rate,
    stakes,
)
from game.bots.expert.kernel.playouts import margin, play_out
from game.bots.expert.kernel.position import (
    BIDDING,
    DONE,
    PLAYING,
    SEATS,
    Floats,
    Integers,
    Position,
)
from game.bots.expert.kernel.rules import make_move
from game.engine.bidding import NIL

# The chance that a move is tried falls by a factor of e for each CURIOSITY that it is rated behind.
CURIOSITY = 4.0
LEAST_CHANCE = 0.1
# How often the deal goes on with any move that was tried, and not with the best.
CARD_EXPLORATION, CALL_EXPLORATION = 0.03, 0.1


class Learner:
    rate: Annotated[float, np.float64]
    squared_errors: Annotated[Floats, np.float64, ROWS]  # so far; a row's steps shrink with them
    # Once the deal's own course has been played out, the best move needs no playout of its own.
    foreseen: int
    outlook: Annotated[Floats, np.float64, SEATS]
    # The moves that are tried at one position: their indices, and how far off their ratings were.
    tried: Annotated[Integers, np.int64, MOST_MOVES]
    errors: Annotated[Floats, np.float64, MOST_MOVES]
    slopes: Annotated[NDArray[np.float32], np.float32, (MOST_MOVES, NEURONS)]


LEARNER = layout(Learner)


@entry_point
def learn_from_deals(
    start: Position,
    deals: Integers,
    network: Network,
    learner: Learner,
    positions: tuple[Position, Position],
    choices: tuple[Choice, Choice],
    rng: np.random.Generator,
) -> None:
    """The positions and choices are scratch space: one for the deal, and one for its playouts."""
    position, choice = positions[0], choices[0]
    for deal in range(len(deals)):
        copy_record(start, position)
        for seat in range(SEATS):
            position.hands[seat] = deals[deal, seat]
        learner.foreseen = False
        while position.phase != DONE:
            moves = distinct_moves(position)
            if count(moves) == 1:
                make_move(position, highest(moves))
                continue
            best = rate(position, moves, network, choice)
            tried = _pick_moves_to_try(position, choice, best, learner, rng)
            made = best
            if tried > 1:
                exploration = CARD_EXPLORATION if position.phase == PLAYING else CALL_EXPLORATION
                if rng.random() < exploration:
                    made = learner.tried[int(rng.random() * tried)]
                _try_out(positions, choices, network, learner, tried, best, made)
                _descend(network, choice, learner, tried)
            make_move(position, choice.moves[made])


@compiled
def _pick_moves_to_try(
    position: Position, choice: Choice, best: int, learner: Learner, rng: np.random.Generator
) -> int:
    """Mostly the close rivals of the best move, since their order is what matters."""
    tried = 0
    for index in range(choice.length):
        behind = (choice.ratings[best] - choice.ratings[index]) / stakes(position)
        # A nil looks hopeless until it is played well, and that takes practice.
        is_nil = position.phase == BIDDING and choice.moves[index] == NIL
        if is_nil or rng.random() < max(LEAST_CHANCE, math.exp(-behind / CURIOSITY)):
            learner.tried[tried] = index
            tried += 1
    return tried


@compiled
def _try_out(
    positions: tuple[Position, Position],
    choices: tuple[Choice, Choice],
    network: Network,
    learner: Learner,
    tried: int,
    best: int,
    made: int,
) -> None:
    """Fills in the errors, and the outlook after the move that will be made."""
    (position, trial), (choice, trial_choice) = positions, choices
    outlook = learner.outlook[position.to_move]
    for attempt in range(tried):
        index, outcome = learner.tried[attempt], outlook
        if index != best or not learner.foreseen:
            copy_record(position, trial)
            outcome = play_out(trial, choice.moves[index], network, trial_choice)
            if index == made:
                for seat in range(SEATS):
                    learner.outlook[seat] = margin(trial, seat)
        learner.errors[attempt] = (outcome - choice.ratings[index]) / stakes(position)
    learner.foreseen = True


@compiled
def _descend(network: Network, choice: Choice, learner: Learner, tried: int) -> None:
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
    size = learner.rate * learner.errors[attempt] / math.sqrt(1 + learner.squared_errors[row])
    step = np.float32(size)
    for neuron in range(NEURONS):
        network.weights[row, neuron] += step * learner.slopes[attempt, neuron]
