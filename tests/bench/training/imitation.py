"""Learning to guess another player's moves."""

from game.bots.expert.kernel.bits import count
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import copy_record, entry_point
from game.bots.expert.kernel.inference import guess
from game.bots.expert.kernel.network import Network, distinct_moves, index_of
from game.bots.expert.kernel.position import ORDINARY, PLACES, Integers, Position
from game.bots.expert.kernel.rules import make_move
from tests.bench.training.descent import Learner, descend


@entry_point
def learn_from_example(
    start: Position,
    hands: Integers,
    moves: Integers,
    network: Network,
    learner: Learner,
    position: Position,
    choice: Choice,
) -> None:
    """Each row of `moves` has the move that the teacher chose, and the one that was then made."""
    copy_record(start, position)
    for seat in range(PLACES):
        position.hands[seat], position.styles[seat] = hands[seat], ORDINARY
    for turn in range(len(moves)):
        options = distinct_moves(position)
        if count(options) > 1:
            guess(position, options, network, choice)
            chosen = index_of(options, moves[turn, 0])
            for index in range(choice.length):
                learner.tried[index] = index
                learner.errors[index] = (index == chosen) - choice.chances[index]
            descend(network, choice, learner, choice.length)
        make_move(position, moves[turn, 1])
