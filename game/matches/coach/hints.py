"""A hint has no move of the member's to answer, so it answers one that a learner might make."""

from game import bots
from game.engine.cards import rank_of, suit_of
from game.engine.moves import PASS, Call, Move
from game.engine.views import DealView
from game.matches import advice
from game.matches.advice import Burial
from game.matches.coach.explanation import explain
from game.matches.coach.why import Kind, Reason, Why

WORTH_A_WORD = 1  # points


def hint(view: DealView) -> Why:
    if len(view.legal) == 1:
        return Why(view.legal[0], None, Reason(Kind.ONLY_MOVE))
    better = advice.best_choice(view)
    worse = _plain_burial(view, better) if isinstance(better, Burial) else _temptation(view, better)
    if worse is None:
        return Why(str(better), None, Reason(Kind.LITTLE_IN_IT))
    return explain(view, better, worse, for_match=advice.is_for_match(view, better))


def _plain_burial(view: DealView, advised: Burial) -> Burial:
    """The lowest cards, or if those are advised, the next lowest."""
    cards = sorted(view.hand, key=lambda card: (suit_of(card) is view.trump, rank_of(card)))
    lowest = Burial.of(cards[: view.to_bury])
    return Burial.of(cards[view.to_bury :][: view.to_bury]) if lowest == advised else lowest


def _temptation(view: DealView, better: Move) -> Move | None:
    best, *others = advice.first_opinion(view)
    moves = [each.move for each in others]
    if isinstance(better, Call):
        return PASS if PASS in moves else moves[0]
    if view.trump is None:
        return moves[0]
    costly = [each.move for each in others if best.points - each.points >= WORTH_A_WORD]
    beginners = bots.choose(view, bots.Level.EASY, seed=0)
    return beginners if beginners in costly else costly[-1] if costly else None
