"""Among cards that the search cannot tell apart, the one that a good player would pick."""

from game.bots.appraisal import Appraisal
from game.bots.memory import wants_no_tricks
from game.engine.cards import Card, rank_of, suit_of
from game.engine.moves import Play
from game.engine.play import beats, holder
from game.engine.views import DealView

JACK = 11
# Moves are equal within two standard errors, but those count for no less and no more than these.
LEAST_ERROR, MOST_ERROR = 0.12, 0.4


def natural_first(ranked: list[Appraisal], view: DealView) -> list[Appraisal]:
    """Where the trick's fate is the same, the smallest card; to take no more, the highest.

    That card is then rated as equal to the best.
    """
    best, trump = ranked[0], view.trump
    if not view.trick or trump is None or not isinstance(best.move, Play):
        return ranked
    picked, on_top = best.move.card, holder(view.trick, trump).card
    takes = beats(picked, on_top, trump)
    if takes and len(view.trick) < view.game.seats - 1:
        return ranked

    equals: dict[Card, Appraisal] = {
        each.move.card: each
        for each in ranked
        if isinstance(each.move, Play)
        and beats(each.move.card, on_top, trump) == takes
        and best.points - each.points <= 2 * min(max(each.standard_error, LEAST_ERROR), MOST_ERROR)
    }
    in_its_suit = [card for card in equals if suit_of(card) is suit_of(picked)]
    if wants_no_tricks(view):
        natural = equals[max(in_its_suit, key=rank_of)]
    else:
        # Which small card to let go is a matter of shape, and that is left to the search.
        spare = [card for card in equals if suit_of(card) is not trump and rank_of(picked) >= JACK]
        natural = equals[min(in_its_suit + spare, key=rank_of)]
    others = (each for each in ranked if each is not natural)
    return [Appraisal(natural.move, best.points, standard_error=0.0), *others]
