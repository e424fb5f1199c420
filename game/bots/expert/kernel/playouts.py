"""Playing a deal to its end, with a network in every seat."""

import math
from typing import Annotated

import numpy as np

from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point, layout
from game.bots.expert.kernel.network import Networks, favourite_move, network_of
from game.bots.expert.kernel.position import (
    DONE,
    FACE_DOWN,
    PLACES,
    PLAYING,
    BySeat,
    Floats,
    Integers,
    Position,
)
from game.bots.expert.kernel.rules import make_move, points
from game.bots.expert.kernel.worlds import Worlds


class Aim:
    """What a deal is worth: some of its margin, and so much for the chance to win the match."""

    for_margin: Annotated[float, np.float64]
    for_winning: Annotated[float, np.float64]
    chance_now: Annotated[float, np.float64]
    totals: BySeat  # of each seat's side, before the deal
    spread: Annotated[float, np.float64]  # the lead that multiplies the odds by e, after the deal


AIM = layout(Aim)


@compiled
def side_points(position: Position, seat: int) -> int:
    if position.partners and not position.auction:
        return points(position, seat) + points(position, seat ^ 2)
    return points(position, seat)


@compiled
def sides(position: Position) -> int:
    """How many there are. The first so many seats are one of each."""
    return 2 if position.partners else position.seats


@compiled
def margin(position: Position, seat: int) -> float:
    """A side's points less the mean of the other sides'."""
    own, total = side_points(position, seat), 0
    for side in range(sides(position)):
        total += side_points(position, side)
    return own - (total - own) / (sides(position) - 1)


@compiled
def _worth(position: Position, seat: int, aim: Aim) -> float:
    if not aim.for_winning:
        return margin(position, seat)
    own, odds = aim.totals[seat] + side_points(position, seat), 0.0
    for side in range(sides(position)):
        behind = aim.totals[side] + side_points(position, side) - own
        odds += math.exp(min(behind / aim.spread, 50.0))
    return aim.for_margin * margin(position, seat) + aim.for_winning * (1 / odds - aim.chance_now)


@compiled
def play_out(
    position: Position, move: int, networks: Networks, choice: Choice, log: Integers
) -> None:
    """Writes its moves into `log`, as far as that has room."""
    turn = 0
    while True:
        if turn < len(log):
            log[turn] = move
            turn += 1
        make_move(position, move)
        if position.phase == DONE:
            return
        move = favourite_move(position, network_of(position, networks), choice)


@entry_point
def try_moves(
    position: Position,
    moves: Integers,
    worlds: Worlds,
    aim: Aim,
    networks: Networks,
    trial: Position,
    choice: Choice,
    results: Floats,
    logs: Integers,
) -> None:
    """Fills in `results[move, world]`, for the seat to move, and `logs[move, world]`."""
    for number in range(len(worlds)):
        world = worlds[number]
        for index in range(len(moves)):
            copy_record(position, trial)
            for place in range(PLACES):
                trial.hands[place] |= world.hands[place]
                trial.styles[place] = world.styles[place]
            if trial.seats < PLACES and trial.phase == PLAYING:
                trial.buried |= world.hands[FACE_DOWN]
            play_out(trial, moves[index], networks, choice, logs[index, number])
            results[index, number] = _worth(trial, position.to_move, aim)
