"""Rules of thumb, with a memory for the cards. It plays on from any position."""

from game.bots.medium.bidding import best_trump, choose_burial, choose_call
from game.bots.medium.cardplay import choose_card
from game.bots.memory import from_due_hand
from game.engine.deal import Phase
from game.engine.moves import Bury, Move, NameTrump, Play
from game.engine.views import DealView


def choose(view: DealView) -> Move:
    if view.phase is Phase.BID:
        return choose_call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(best_trump(view.hand))
    if view.phase is Phase.BURY:
        return Bury(choose_burial(view))
    return Play(choose_card(from_due_hand(view)))
