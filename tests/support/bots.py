"""Deals that bots and random players have got some way into."""

from game import bots
from game.engine.deal import Deal
from game.engine.views import deal_view
from tests.support.deals import random_cards


def view_to_move(deal):
    return deal_view(deal, deal.chooser(deal.to_move[0]))


def choice(deal, level, seed=0):
    return bots.choose(view_to_move(deal), level, seed)


def random_play(game, rng):
    """Every position of a deal, from the first to the one after the last card."""
    deal = Deal.begin(game, rng.randrange(game.seats), *random_cards(game, rng))
    yield deal
    while deal.to_move:
        seat = rng.choice(deal.to_move)
        moves = deal.legal_moves(seat)
        # Half of the time one of the lowest calls, or most contracts would be hopeless.
        deal = deal.apply(seat, rng.choice(moves[:2] if rng.random() < 0.5 else moves))
        yield deal
