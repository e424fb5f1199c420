"""The coach's reasons and figures, in the active language."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from game.engine.bidding import NIL
from game.engine.cards import Card, Cards, Suit
from game.engine.moves import Bury, Call, NameTrump, Play
from game.engine.views import DealView
from game.matches.advice import Burial, Choice, parse_choice
from game.matches.coach.why import Effect, Measure, Why
from game.wording.cards import SUIT_NAMES, Face, Text, call_name
from game.wording.reasons import SENTENCES


class Words(NamedTuple):
    sentence: str
    effect: str  # empty where there is no figure to give
    cards: Cards  # that the two speak of


def words(why: Why, view: DealView, names: Sequence[str]) -> Words:
    reason, better = why.reason, parse_choice(why.better)
    worse = parse_choice(why.worse or why.better)
    sentence = SENTENCES[reason.kind] % {
        "better": move_name(better),
        "worse": move_name(worse),
        "card": reason.card and _held(reason.card, view),
        "against": reason.against and Face(reason.against).name,
        "name": None if reason.seat is None else names[reason.seat],
        "suit": reason.suit and _suit(reason.suit),
        "count": reason.count,
        "tricks": floatformat(reason.tricks),
    }
    named = (reason.card, reason.against, *_only_in(worse, better))
    takers = why.counts[0].cards if why.counts and not reason.card else ()
    cards = tuple(dict.fromkeys(card for card in (*named, *takers) if card))
    return Words(sentence, _effect(why, better, worse, view, names), cards)


def cards_of(choice: Choice) -> Cards:
    if isinstance(choice, Burial):
        return choice.cards
    return (choice.card,) if isinstance(choice, Play | Bury) else ()


def move_name(move: Choice) -> Text:
    if cards := cards_of(move):
        return ", ".join(Face(card).name for card in cards)
    if isinstance(move, NameTrump):
        return SUIT_NAMES[move.suit]
    assert isinstance(move, Call), "surrendering and leaving are not reviewed"
    return call_name(move.bid)


def advised_name(why: Why, view: DealView) -> Text:
    """A bid in an auction is made for a suit."""
    better = parse_choice(why.better)
    if isinstance(better, Call) and better.bid and view.trump is None and why.counts:
        return _("%(bid)s in %(suit)s") % {"bid": better.bid, "suit": _suit(why.counts[0].suit)}
    return move_name(better)


def _held(card: Card, view: DealView) -> str:
    owned = _("your %(card)s") if card in view.hand else _("your partner's %(card)s")
    return owned % {"card": Face(card).name}


def _effect(why: Why, better: Choice, worse: Choice, view: DealView, names: Sequence[str]) -> str:
    if (effect := why.effect) is None:
        return ""
    if effect.worse is None:
        bids = (each.bid for each in (better, worse) if isinstance(each, Call) and each.bid)
        return _("Chance to make %(bid)s with %(suit)s as trump: %(chance)s.") % {
            "bid": next(bids),
            "suit": _suit(why.counts[0].suit),
            "chance": _figure(effect, effect.better),
        }
    figures = _(
        "%(figure)s: %(better)s with %(better_choice)s, %(worse)s with %(worse_choice)s."
    ) % {
        "figure": _measured(effect, view, names),
        "better": _figure(effect, effect.better),
        "better_choice": _with(better, worse),
        "worse": _figure(effect, effect.worse),
        "worse_choice": _with(worse, better),
    }
    if effect.measure is Measure.BID and view.seat not in view.game.side_of(effect.seat):
        return " ".join((_("The aim is to sink the bid."), figures))
    return figures


def _measured(effect: Effect, view: DealView, names: Sequence[str]) -> str:
    if effect.measure is Measure.TRICKS:
        return _("Tricks to expect")
    if effect.measure is Measure.ANY_TRICK:
        return _("Chance to take at least one trick")
    if effect.seat == view.seat:
        bid, nil = _("Chance to make your bid"), _("Chance to make your nil")
    elif view.seat in view.game.side_of(effect.seat):
        bid = _("Your partner's chance to make their bid")
        nil = _("Your partner's chance to make their nil")
    else:
        name = {"name": names[effect.seat]}
        bid = _("Chance that %(name)s makes their bid") % name
        nil = _("Chance that %(name)s makes their nil") % name
    return nil if effect.measure is Measure.NIL else bid


def _figure(effect: Effect, figure: float) -> str:
    if effect.measure is Measure.TRICKS:
        return floatformat(figure, 1)
    return _("%(percent)s%%") % {"percent": round(figure)}


def _with(choice: Choice, other: Choice) -> str:
    match choice:
        case Burial():
            cards = [Face(card).name for card in _only_in(choice, other)]
            return _("the %(cards)s buried") % {"cards": get_text_list(cards, _("and"))}
        case NameTrump(suit):
            return _("%(suit)s as trump") % {"suit": _suit(suit)}
        case Call(bid):
            return _("a nil") if bid == NIL else _("a bid of %(bid)s") % {"bid": bid}
    return _("the %(card)s") % {"card": move_name(choice)}


def _only_in(choice: Choice, other: Choice) -> list[Card]:
    return [card for card in cards_of(choice) if card not in cards_of(other)]


def _suit(suit: Suit) -> str:
    return SUIT_NAMES[suit].lower()
