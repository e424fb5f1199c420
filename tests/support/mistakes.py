"""Finished reviews with chosen mistakes, without a search."""

from django.db import transaction

from game.matches import advice
from game.reviews import actions as reviews
from game.reviews.models import Review


@transaction.atomic  # or a site's worker would start on it
def review_of(member, match, *faults):
    """Each fault is a test of a position, and what the first that passes it has cost."""
    reviews.request_review(member, match)
    review = member.reviews.get(match=match)
    decisions = list(advice.decisions(match.result, review.seat))
    for passes, loss in faults:
        deal, index, view, made = decision = next(d for d in decisions if passes(d.view))
        decisions.remove(decision)
        if burying(view):
            kept = [card for card in view.hand if card not in made.cards]
            better, costs = str(advice.Burial.of(kept[-view.to_bury :])), {str(made): loss}
        else:
            better = next(move for move in view.legal if move != str(made))
            costs = dict.fromkeys(view.legal, 33) | {better: 0, str(made): loss}
        mistake = advice.Mistake(better, loss, for_match=False, costs=costs)
        review.mistakes.append({"deal": deal, "move": index, **mistake._asdict()})
    review.state = Review.State.DONE
    review.save()
    return review


def bidding(view):
    return view.phase == "bid"


def burying(view):
    return view.phase == "bury"


def playing(view):
    return view.phase == "play" and len(view.legal) > 2
