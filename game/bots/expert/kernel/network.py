"""A small network that rates the moves of a seat, from what that seat may know.

Each row of a feature has a weight for each neuron. A neuron adds up its weights in the rows that
describe a move, and fires if the sum is positive. Half of the neurons count for the move and half
against it, so those rows are all that there is to learn.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.bits import ALL_CARDS, count, highest, lowest
from game.bots.expert.kernel.choice import NEURONS, Choice
from game.bots.expert.kernel.compiler import compiled, entry_point, layout
from game.bots.expert.kernel.describe_calls import describe_calls, describe_trumps
from game.bots.expert.kernel.describe_cards import describe_cards
from game.bots.expert.kernel.features import ROWS, SLOTS
from game.bots.expert.kernel.position import BIDDING, PLAYING, Position
from game.bots.expert.kernel.rules import legal_moves

VOTES = np.resize(np.array([1, -1], np.float32), NEURONS)


class Network:
    weights: Annotated[NDArray[np.float32], np.float32, (ROWS, NEURONS)]


NETWORK = layout(Network)
Networks = tuple[Network, Network]  # by style


@compiled
def stakes(position: Position) -> float:
    """The points that a unit of the network's output stands for. A call risks more than a card."""
    if position.phase != PLAYING:
        return 8.0
    return 1.0 if position.auction else 2.0


@compiled
def distinct_moves(position: Position) -> int:
    """The legal moves. Of cards that no other seat can come between, only the lowest."""
    moves = legal_moves(position)
    if position.phase != PLAYING:
        return moves
    on_top = 1 << position.best_card if position.cards_down else 0
    gone = ALL_CARDS & ~position.unplayed & ~on_top
    # From each card a carry runs up through those that are gone, and marks the next one.
    return moves & ~((moves << 1) + gone)


@compiled
def index_of(moves: int, move: int) -> int:
    """Where among the distinct moves a legal move, or the one that stands for it, is."""
    return count(moves & (2 << move) - 1) - 1


@compiled
def rate(position: Position, moves: int, network: Network, choice: Choice) -> int:
    """Fills in the choice, and returns the index of the best move."""
    choice.length = count(moves)
    for index in range(choice.length):
        choice.moves[index] = lowest(moves)
        moves &= moves - 1
    if position.phase == PLAYING:
        describe_cards(position, choice)
    elif position.phase == BIDDING:
        describe_calls(position, choice)
    else:
        describe_trumps(position, choice)

    for neuron in range(NEURONS):
        total = np.float32(0)
        for slot in range(SLOTS):
            total += network.weights[choice.position_rows[slot], neuron]
        choice.position_input[neuron] = total
    best = 0
    for index in range(choice.length):
        output = np.float32(0)
        for neuron in range(NEURONS):
            output += VOTES[neuron] * max(
                neuron_input(network, choice, index, neuron), np.float32(0)
            )
        choice.ratings[index] = output * stakes(position)
        if choice.ratings[index] > choice.ratings[best]:
            best = index
    return best


@compiled
def neuron_input(network: Network, choice: Choice, index: int, neuron: int) -> np.float32:
    total: np.float32 = choice.position_input[neuron]
    for slot in range(SLOTS):
        total += network.weights[choice.move_rows[index, slot], neuron]
    return total


@entry_point
def rate_moves(position: Position, network: Network, choice: Choice) -> None:
    rate(position, distinct_moves(position), network, choice)


@compiled
def favourite_move(position: Position, network: Network, choice: Choice) -> int:
    moves = distinct_moves(position)
    if count(moves) == 1:
        return highest(moves)
    move: int = choice.moves[rate(position, moves, network, choice)]
    return move
