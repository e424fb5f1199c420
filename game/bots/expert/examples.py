"""Deals played by the medium bot, from which the expert learns how an ordinary player moves."""

from typing import NamedTuple

import numpy as np

from game.bots import medium
from game.bots.expert.encoding import card_set, move_number
from game.bots.expert.kernel.position import Integers
from game.engine.cards import DECK
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.seats import SEATS
from game.engine.views import deal_view

# How often the deal goes on with another move, so that there are examples of how to answer one.
CALL_STRAYING, CARD_STRAYING = 0.15, 0.05


class Example(NamedTuple):
    hands: Integers
    moves: Integers  # for each turn, the move that was chosen and the one that was made


def example(game: Game, rng: np.random.Generator) -> Example:
    """Seat 0 is the first."""
    deck = [DECK[index] for index in rng.permutation(len(DECK))]
    hands = [deck[seat :: len(SEATS)] for seat in SEATS]
    deal, moves = Deal.begin(game, SEATS[-1], hands), []
    while deal.to_move:
        seat = deal.to_move[0]
        made = chosen = medium.choose(deal_view(deal, seat))
        if rng.random() < (CARD_STRAYING if deal.phase is Phase.PLAY else CALL_STRAYING):
            legal = deal.legal_moves(seat)
            sensible = legal if deal.phase is Phase.PLAY else legal[:2]
            made = chosen if deal.phase is Phase.TRUMP else sensible[rng.integers(len(sensible))]
        moves.append((move_number(chosen), move_number(made)))
        deal = deal.apply(seat, made)
    return Example(np.array(list(map(card_set, hands))), np.array(moves))
