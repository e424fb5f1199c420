"""The compiled rules against the engine's, at every position of deals played at random."""

import random

import numpy as np
import pytest

from game.bots.expert.encoding import card_set, move_number, story
from game.bots.expert.kernel.compiler import entry_point
from game.bots.expert.kernel.inference import retrace
from game.bots.expert.kernel.position import DONE, POSITION
from game.bots.expert.kernel.rules import legal_moves, points
from game.engine.moves import Play
from game.engine.seats import SEATS
from tests.support.bots import random_play, view_to_move
from tests.support.deals import EVERY_GAME

pytestmark = [
    pytest.mark.usefixtures("expert_ready"),
    pytest.mark.parametrize("game", EVERY_GAME, ids=str),
]


@entry_point
def legal_and_points(position, seat):
    return legal_moves(position), points(position, seat)


def make_moves(position, moves):
    retrace(position, moves, np.empty(len(moves), POSITION))


def test_legal_moves_and_points_equal_the_engines(game):
    rng = random.Random(3)
    for _ in range(40):
        *deals, done = random_play(game, rng)
        for deal in deals:
            position, moves = story(view_to_move(deal))
            make_moves(position, moves)
            assert position.to_move == deal.to_move[0]
            expected = sum(1 << move_number(move) for move in deal.legal_moves(deal.to_move[0]))
            assert legal_and_points(position, 0)[0] == expected
            assert all(card_set(deal.hands[seat]) & ~position.may_hold[seat] == 0 for seat in SEATS)

        make_moves(position, np.array([move_number(Play(done.plays[-1].card))]))
        assert position.phase == DONE
        assert tuple(legal_and_points(position, seat)[1] for seat in SEATS) == done.points
