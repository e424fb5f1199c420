"""A small network that rates the moves of a seat, from what that seat may know.

Each row of a feature has a weight for each neuron. A neuron adds up its weights in the rows that
describe a move, and fires if the sum is positive. Half of the neurons count for the move and half
against it, so those rows are all that there is to learn.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.bots.expert.kernel.bits import (
    ALL_CARDS,
    count,
    highest,
    highest_of_each_suit,
    lowest,
    lowest_of_each_suit,
)
from game.bots.expert.kernel.choice import NEURONS, Choice
from game.bots.expert.kernel.compiler import compiled, entry_point, layout
from game.bots.expert.kernel.describe_calls import describe_burials, describe_calls, describe_trumps
from game.bots.expert.kernel.describe_cards import describe_cards
from game.bots.expert.kernel.features import AGAINST_BOTH, MOVE_SLOTS, POSITION_SLOTS, ROWS, USUAL
from game.bots.expert.kernel.knowledge import stance_of
from game.bots.expert.kernel.position import (
    BIDDING,
    BURYING,
    ORDINARY,
    PASS,
    PLAYING,
    Position,
    chooser,
    out_of_play,
)
from game.bots.expert.kernel.rules import legal_moves, takers
from game.engine.bidding import NIL

VOTES = np.resize(np.array([1, -1], np.int16), NEURONS)
# Weights are whole numbers of this, so that a row takes few cache lines and sums are exact.
STEP = 1 / 256


class Network:
    weights: Annotated[NDArray[np.int16], np.int16, (ROWS, NEURONS)]


NETWORK = layout(Network)
Networks = tuple[Network, Network]  # the expert's, and the ordinary player's


@compiled
def network_of(position: Position, networks: Networks) -> Network:
    """For the style of whoever chooses the next move."""
    return networks[int(position.styles[chooser(position)] == ORDINARY)]


@compiled
def stakes(position: Position) -> float:
    """The points that a unit of the network's output stands for. A call risks more than a card."""
    if position.phase == PLAYING:
        return 1.0 if position.auction and not position.partners else 2.0
    return 2.0 if position.phase == BURYING else 8.0


@compiled
def distinct_moves(position: Position) -> int:
    """The legal moves. Of cards that no other seat can come between, only the lowest."""
    moves = legal_moves(position)
    if position.phase not in (PLAYING, BURYING):
        return moves
    on_top = 1 << position.best_card if position.cards_down else 0
    gone = ALL_CARDS & ~position.unplayed & ~on_top | out_of_play(position)
    # From each card a carry runs up through those that are gone, and marks the next one.
    return moves & ~((moves << 1) + gone)


@compiled
def sensible_moves(position: Position) -> int:
    """The distinct moves. But a seat that wants tricks loses one with its lowest card of a suit."""
    moves = distinct_moves(position)
    if position.phase != PLAYING or stance_of(position)[0] not in (USUAL, AGAINST_BOTH):
        return moves
    return moves & takers(position) | lowest_of_each_suit(moves)


@compiled
def shortlist(position: Position) -> int:
    """For speed: no wild bid, and of a suit's leads or losers only the lowest and the highest."""
    moves = sensible_moves(position)
    if position.phase == BIDDING:
        return moves & (1 << PASS | (1 << _least_bid(moves) + (3 if position.auction else 7)) - 1)
    if position.phase != PLAYING:
        return moves
    taking = moves & takers(position) if position.cards_down else 0
    return taking | lowest_of_each_suit(moves) | highest_of_each_suit(moves & ~taking)


@compiled
def _least_bid(calls: int) -> int:
    return lowest(calls & ~(1 << NIL))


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
    elif position.phase == BURYING:
        describe_burials(position, choice)
    else:
        describe_trumps(position, choice)

    for neuron in range(NEURONS):
        total = np.int16(0)
        for slot in range(POSITION_SLOTS):
            total = np.int16(total + network.weights[choice.position_rows[slot], neuron])
        choice.position_input[neuron] = total
    best, most, unit = 0, np.int32(0), STEP * stakes(position)
    for index in range(choice.length):
        output = np.int32(0)
        for neuron in range(NEURONS):
            fired = max(neuron_input(network, choice, index, neuron), np.int16(0))
            output = np.int32(output + np.int16(VOTES[neuron] * fired))
        if position.phase == BIDDING and choice.moves[index] == PASS:
            output = np.int32(output + _caution(position) / unit)
        choice.ratings[index] = output * unit
        if not index or output > most:
            best, most = index, output
    return best


@compiled
def _caution(position: Position) -> float:
    """An ordinary player bids its cards, whatever the score."""
    seat = position.to_move
    return 0.0 if position.styles[seat] == ORDINARY else position.caution[seat]


@compiled
def neuron_input(network: Network, choice: Choice, index: int, neuron: int) -> np.int16:
    """Each sum is cut back to 16 bits, or Numba would widen it and fit fewer in a register."""
    total: np.int16 = choice.position_input[neuron]
    for slot in range(MOVE_SLOTS):
        total = np.int16(total + network.weights[choice.move_rows[index, slot], neuron])
    return total


@entry_point
def rate_moves(position: Position, network: Network, choice: Choice) -> int:
    """Rates the distinct moves, and returns the sensible ones."""
    rate(position, distinct_moves(position), network, choice)
    return sensible_moves(position)


@compiled
def favourite_move(position: Position, network: Network, choice: Choice) -> int:
    moves = shortlist(position)
    if count(moves) == 1:
        return highest(moves)
    move: int = choice.moves[rate(position, moves, network, choice)]
    return move
