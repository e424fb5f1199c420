"""Practice: the expert's moves are tried out, and the ratings are nudged towards what happened."""

import math

import numpy as np

from game.bots.expert.kernel.bits import count
from game.bots.expert.kernel.choice import Choice
from game.bots.expert.kernel.compiler import compiled, copy_record, entry_point
from game.bots.expert.kernel.network import (
    Networks,
    distinct_moves,
    favourite_move,
    rate,
    shortlist,
    stakes,
)
from game.bots.expert.kernel.playouts import margin, play_out
from game.bots.expert.kernel.position import (
    BIDDING,
    DONE,
    EXPERT,
    PLACES,
    PLAYING,
    Integers,
    Position,
    chooser,
)
from game.bots.expert.kernel.rules import make_move
from game.engine.bidding import NIL
from tests.bench.training.descent import Learner, descend

# The chance that a move is tried falls by a factor of e for each CURIOSITY that it is rated behind.
CURIOSITY = 1.5
LEAST_CHANCE = 0.03
# How often the deal goes on with any move that was tried, and not with the best.
CARD_EXPLORATION, CALL_EXPLORATION = 0.03, 0.1


@entry_point
def learn_from_deals(
    start: Position,
    deals: Integers,
    styles: Integers,
    networks: Networks,
    learner: Learner,
    positions: tuple[Position, Position],
    choices: tuple[Choice, Choice],
    rng: np.random.Generator,
) -> None:
    """The positions and choices are scratch space: one for the deal, and one for its playouts."""
    position, choice, network = positions[0], choices[0], networks[EXPERT]
    for deal in range(len(deals)):
        copy_record(start, position)
        for seat in range(PLACES):
            position.hands[seat] = deals[deal, seat]
            position.styles[seat] = styles[deal, seat]
        learner.foreseen = False
        while position.phase != DONE:
            moves = distinct_moves(position)
            style = position.styles[chooser(position)]
            if count(moves) == 1 or style != EXPERT:
                make_move(position, favourite_move(position, networks[style], choice))
                continue
            best = rate(position, moves, network, choice)
            if not shortlist(position) >> choice.moves[best] & 1:
                learner.foreseen = False  # The playout went another way.
            tried = _pick_moves_to_try(position, choice, best, learner, rng)
            made = best
            if tried > 1:
                exploration = CARD_EXPLORATION if position.phase == PLAYING else CALL_EXPLORATION
                if rng.random() < exploration:
                    made = learner.tried[int(rng.random() * tried)]
                _try_out(positions, choices, networks, learner, tried, best, made)
                descend(network, choice, learner, tried)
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
    networks: Networks,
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
            play_out(trial, choice.moves[index], networks, trial_choice, choice.moves[:0])
            outcome = margin(trial, position.to_move)
            if index == made:
                for seat in range(position.seats):
                    learner.outlook[seat] = margin(trial, seat)
        learner.errors[attempt] = (outcome - choice.ratings[index]) / stakes(position)
    learner.foreseen = True
