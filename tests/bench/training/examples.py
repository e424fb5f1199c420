"""Deals played by the medium bot, from which the expert learns how an ordinary player moves."""

from typing import NamedTuple

import numpy as np

from game.bots import medium
from game.bots.expert.encoding import card_set, move_number
from game.bots.expert.kernel.position import PLACES, Integers
from game.engine.cards import DECK
from game.engine.deal import Deal, Phase
from game.engine.games import Game
from game.engine.views import deal_view

# How often the deal goes on with another move, so that there are examples of how to answer one.
STRAYING = {Phase.BID: 0.15, Phase.PLAY: 0.05}


class Example(NamedTuple):
    hands: Integers  # and after them any kitty
    moves: Integers  # for each turn, the move that was chosen and the one that was made


def example(game: Game, rng: np.random.Generator) -> Example:
    """Seat 0 is the first."""
    deck = [DECK[index] for index in rng.permutation(len(DECK))]
    piles = [deck[place * game.hand_size :][: game.hand_size] for place in range(PLACES)]
    hands, kitty = piles[: game.seats], deck[game.seats * game.hand_size :]
    deal, moves = Deal.begin(game, game.seats - 1, hands, kitty), []
    while deal.to_move:
        seat = deal.to_move[0]
        made = chosen = medium.choose(deal_view(deal, deal.chooser(seat)))
        if rng.random() < STRAYING.get(deal.phase, 0):
            legal = deal.legal_moves(seat)
            sensible = legal if deal.phase is Phase.PLAY else legal[:2]
            made = sensible[rng.integers(len(sensible))]
        moves.append((move_number(chosen), move_number(made)))
        deal = deal.apply(seat, made)
    return Example(np.array(list(map(card_set, piles))), np.array(moves))
