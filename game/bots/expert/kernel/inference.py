"""How likely a seat was to move as it did, had it held a certain hand."""

import math
from typing import Any

from numpy.typing import NDArray

from game.bots.expert.kernel.bits import count, highest
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.network import Network, distinct_moves, index_of, rate, stakes
from game.bots.expert.kernel.position import PLAYING, Integers, Position
from game.bots.expert.kernel.rules import legal_moves, make_move
from game.engine.bidding import NIL

# A move is e times less likely for each SLACK it is rated behind, but some are made on a WHIM.
SLACK, WHIM = 1.5, 0.06
# How often a player who follows with one of several equal cards picks the lowest out of habit.
THRIFT = 0.7

Trail = NDArray[Any]  # the position before each move so far


@entry_point
def retrace(position: Position, moves: Integers, trail: Trail) -> None:
    """Makes the moves, and fills in their trail."""
    for turn in range(len(moves)):
        copy_record(position, trail[turn])
        make_move(position, moves[turn])


@compiled
def chance_of_moves(
    seat: int,
    dealt: int,
    trail: Trail,
    moves: Integers,
    network: Network,
    choice: Choice,
    least: float,
) -> float:
    """Gives up, with a chance below `least`, as soon as that is certain."""
    chance = 1.0
    for turn in range(len(moves)):
        position = trail[turn]
        if position.to_move == seat and chance >= least:
            position.hands[seat] = dealt & position.unplayed
            chance *= _chance_of(moves[turn], position, network, choice)
    return chance


@compiled
def guess(position: Position, options: int, network: Network, choice: Choice) -> None:
    """Fills in the choice with its chances. Players seldom make a move that loses much."""
    best = rate(position, options, network, choice)
    slack, total = SLACK * stakes(position), 0.0
    for index in range(choice.length):
        choice.chances[index] = math.exp((choice.ratings[index] - choice.ratings[best]) / slack)
        total += choice.chances[index]
    for index in range(choice.length):
        choice.chances[index] /= total


@compiled
def _chance_of(move: int, position: Position, network: Network, choice: Choice) -> float:
    options = distinct_moves(position)
    chance = _chance_among_equals(move, options, position)
    if count(options) > 1:
        guess(position, options, network, choice)
        chance *= (1 - WHIM) * choice.chances[index_of(options, move)] + WHIM / choice.length
    return chance


@compiled
def _chance_among_equals(move: int, options: int, position: Position) -> float:
    """Whoever plays a king is the less likely to hold the queen, which would have done as well."""
    first, later_options = highest(options & (2 << move) - 1), options & -2 << move
    equals = count(legal_moves(position) & (later_options & -later_options) - (1 << first))
    follows = position.phase == PLAYING and position.cards_down > 0
    thrift = THRIFT if follows and position.bids[position.to_move] != NIL else 0.0
    return thrift * (move == first) + (1 - thrift) / equals
