"""Bots get a seat's view and give back a move, so they cannot see what a person could not."""

from game.bots.bidding import best_trump, choose_call
from game.bots.cardplay import choose_card
from game.engine.deal import Phase
from game.engine.moves import Move, NameTrump, Play
from game.engine.views import DealView


def choose(view: DealView) -> Move:
    """A move by rule of thumb, for a seat that is to move."""
    if view.phase is Phase.BID:
        return choose_call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(best_trump(view.hand))
    return Play(choose_card(view))
