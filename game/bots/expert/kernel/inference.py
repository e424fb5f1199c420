"""Reading the other seats' hands from their moves."""

import math

from game.bots.expert.kernel.bits import count
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.network import Network, distinct_moves, index_of, rate, stakes
from game.bots.expert.kernel.position import SEATS, Floats, Integers, Position
from game.bots.expert.kernel.rules import make_move

# A move is e times less likely for each SLACK it is rated behind, but some are made on a WHIM.
SLACK, WHIM = 1.5, 0.1


@entry_point
def weigh_worlds(
    start: Position,
    moves: Integers,
    position: Position,
    worlds: Integers,
    network: Network,
    trial: Position,
    choice: Choice,
    weights: Floats,
) -> None:
    """Scales each weight by how likely the other seats were to move as they did in that world."""
    for world in range(len(worlds)):
        copy_record(start, trial)
        for seat in range(SEATS):
            trial.hands[seat] = worlds[world, seat] | position.played[seat]
        for move in moves:
            if trial.to_move != position.to_move:
                weights[world] *= _chance_of(move, trial, network, choice)
            make_move(trial, move)


@compiled
def _chance_of(move: int, position: Position, network: Network, choice: Choice) -> float:
    """Players seldom make a move that loses much, but nothing legal is out of the question."""
    moves = distinct_moves(position)
    if count(moves) == 1:
        return 1.0
    best = rate(position, moves, network, choice)
    slack = SLACK * stakes(position)
    total = 0.0
    for index in range(choice.length):
        total += math.exp((choice.ratings[index] - choice.ratings[best]) / slack)
    appeal = math.exp((choice.ratings[index_of(moves, move)] - choice.ratings[best]) / slack)
    return (1 - WHIM) * appeal / total + WHIM / choice.length
