"""Playing the same four hands many times, in different company."""

import numpy as np

from game.bots.expert.kernel.bits import count, highest
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.inference import guess
from game.bots.expert.kernel.network import Networks, network_of, shortlist
from game.bots.expert.kernel.playouts import side_points, sides
from game.bots.expert.kernel.position import DONE, ORDINARY, SKILLED, Position, chooser
from game.bots.expert.kernel.rules import make_move

SKILLED_SHARE = 0.5  # of the rivals


@entry_point
def mean_points(
    start: Position,
    side: int,
    plays: int,
    networks: Networks,
    position: Position,
    choice: Choice,
    rng: np.random.Generator,
) -> float:
    """Of a side that makes the expert's favourite moves, while its rivals make any likely one."""
    total = 0
    for _ in range(plays):
        copy_record(start, position)
        for seat in range(position.seats):
            is_skilled = seat % sides(position) == side or rng.random() < SKILLED_SHARE
            position.styles[seat] = SKILLED if is_skilled else ORDINARY
        while position.phase != DONE:
            seat, moves = chooser(position), shortlist(position)
            move = highest(moves)
            if count(moves) > 1:
                best = guess(position, moves, network_of(position, networks), choice)
                is_ours = seat % sides(position) == side
                move = choice.moves[best if is_ours else _draw(choice, rng.random())]
            make_move(position, move)
        total += side_points(position, side)
    return total / plays


@compiled
def _draw(choice: Choice, luck: float) -> int:
    index = 0
    while index < choice.length - 1 and (luck := luck - choice.chances[index]) >= 0:
        index += 1
    return index
