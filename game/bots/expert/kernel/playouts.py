"""Playing a deal to its end, with a network in every seat."""

from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.network import Networks, favourite_move
from game.bots.expert.kernel.position import DONE, SEATS, Floats, Integers, Position
from game.bots.expert.kernel.rules import make_move, points
from game.bots.expert.kernel.worlds import Worlds


@compiled
def margin(position: Position, seat: int) -> float:
    """A seat's points less the mean of the others'; with partners, pair against pair."""
    own, opposite = points(position, seat), points(position, (seat + 2) % SEATS)
    beside = points(position, (seat + 1) % SEATS) + points(position, (seat + 3) % SEATS)
    if position.partners:
        return own + opposite - beside
    return own - (opposite + beside) / 3


@compiled
def play_out(position: Position, move: int, networks: Networks, choice: Choice) -> float:
    """The margin that a move leads to, for the seat that makes it. Uses the position up."""
    seat = position.to_move
    while True:
        make_move(position, move)
        if position.phase == DONE:
            return margin(position, seat)
        move = favourite_move(position, networks[position.styles[position.to_move]], choice)


@entry_point
def try_moves(
    position: Position,
    moves: Integers,
    worlds: Worlds,
    networks: Networks,
    trial: Position,
    choice: Choice,
    margins: Floats,
) -> None:
    """Fills in `margins[move, world]`."""
    for world in range(len(worlds)):
        for index in range(len(moves)):
            copy_record(position, trial)
            for seat in range(SEATS):
                trial.hands[seat] = worlds[world].hands[seat]
                trial.styles[seat] = worlds[world].styles[seat]
            margins[index, world] = play_out(trial, moves[index], networks, choice)
