"""Rules of thumb, with a memory for the cards. It plays on from any position."""

from game.bots.medium.bidding import best_trump, choose_call
from game.bots.medium.cardplay import choose_card
from game.engine.deal import Phase
from game.engine.moves import Move, NameTrump, Play
from game.engine.views import DealView


def choose(view: DealView) -> Move:
    if view.phase is Phase.BID:
        return choose_call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(best_trump(view.hand))
    return Play(choose_card(view))
