"""The compiled rules against the engine's, at every position of deals played at random."""

import random

import numpy as np
import pytest

from game.bots.expert.encoding import card_set, move_number, story, unknown_to
from game.bots.expert.kernel.compiler import entry_point
from game.bots.expert.kernel.inference import retrace
from game.bots.expert.kernel.position import DONE, POSITION
from game.bots.expert.kernel.rules import legal_moves, points
from game.engine.deal import Phase
from game.engine.moves import Play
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


def assert_the_truth_fits(unknown, position, deal):
    for seat, hand in enumerate(deal.hands):
        hidden = card_set(hand) ^ int(position.hands[seat])
        assert hidden & ~unknown.may_hold[seat] == 0
        assert hidden.bit_count() == unknown.room[seat]
    if deal.kitty:
        sees_buried = deal.to_move[0] == deal.declarer
        face_down = (() if sees_buried else deal.buried) if deal.kitty_taken else deal.kitty
        assert unknown.room[-1] == len(face_down)
        assert bool(unknown.kitty_size) == (deal.phase is Phase.PLAY and not sees_buried)


def test_legal_moves_and_points_equal_the_engines(game):
    rng = random.Random(str(game))
    for _ in range(2 if game.fixed_trump else 12):  # Koz maça has many more options.
        *deals, done = random_play(game, rng)
        for deal in deals:
            view = view_to_move(deal)
            position, moves = story(view)
            make_moves(position, moves)
            assert position.to_move == deal.to_move[0]
            expected = sum(1 << move_number(move) for move in deal.legal_moves(deal.to_move[0]))
            assert legal_and_points(position, 0)[0] == expected
            assert_the_truth_fits(unknown_to(view, position), position, deal)

        make_moves(position, np.array([move_number(Play(done.plays[-1].card))]))
        assert position.phase == DONE
        assert tuple(legal_and_points(position, seat)[1] for seat in game.every_seat) == done.points
