"""A beginner: counts aces and kings, grabs tricks at once, and forgets the cards that have gone."""

from game.bots.memory import (
    considerate_cards,
    from_due_hand,
    is_on_nil,
    partner_of,
    wants_no_tricks,
)
from game.engine.bidding import NIL
from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.deal import Phase
from game.engine.moves import PASS, Bury, Call, Move, NameTrump, Play
from game.engine.play import beats, holder
from game.engine.views import DealView

JACK, KING = 11, 13
USUAL_TRUMPS = 3
FROM_PARTNER, FROM_KITTY = 3, 2  # the tricks that a declarer hopes for


def choose(view: DealView) -> Move:
    if view.phase is Phase.BID:
        return _call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(_longest_suit(view.hand))
    if view.phase is Phase.BURY:
        return Bury(_low_to_high(view, view.hand)[0])
    view = from_due_hand(view)
    cards = _low_to_high(view, considerate_cards(view))
    return Play(_follow(view, cards) if view.trick else _lead(view, cards))


def _call(view: DealView) -> Call:
    trumps = of_suit(view.hand, view.trump or _longest_suit(view.hand))
    tricks = sum(rank_of(card) >= KING for card in view.hand) + max(0, len(trumps) - USUAL_TRUMPS)
    lowest = next(bid for bid in range(1, len(view.hand) + 1) if str(Call(bid)) in view.legal)
    if str(PASS) in view.legal:
        tricks += FROM_PARTNER * (partner_of(view) is not None) + FROM_KITTY * bool(view.kitty_left)
        return Call(lowest) if lowest <= tricks else PASS
    if not tricks and all(rank_of(card) < JACK for card in trumps):
        return Call(NIL)
    return Call(max(tricks, lowest))


def _longest_suit(hand: Cards) -> Suit:
    return max(Suit, key=lambda suit: len(of_suit(hand, suit)))


def _lead(view: DealView, cards: list[Card]) -> Card:
    partner = partner_of(view)
    if wants_no_tricks(view):
        return cards[0]
    if partner is not None and is_on_nil(view, partner):
        return max(cards, key=rank_of)
    if partner in view.seen_hands:
        aces_and_kings = [card for card in view.seen_hands[partner] if rank_of(card) >= KING]
        cards = sorted(cards, key=lambda card: not of_suit(aces_and_kings, suit_of(card)))
    return next((card for card in cards if rank_of(card) >= KING), cards[0])


def _follow(view: DealView, cards: list[Card]) -> Card:
    assert view.trump is not None
    best = holder(view.trick, view.trump)
    takers = [card for card in cards if beats(card, best.card, view.trump)]
    losers = [card for card in cards if card not in takers]
    if wants_no_tricks(view):
        return losers[-1] if losers else takers[0]

    is_partners = best.seat == partner_of(view)
    # A partner keeps the trick unless on nil, and a rival only then.
    if not takers or (losers and is_partners != is_on_nil(view, best.seat)):
        return losers[0]
    is_ruff = suit_of(takers[0]) is not suit_of(view.trick[0].card)
    is_last = len(view.trick) == view.game.seats - 1
    return takers[0] if is_ruff or is_last else takers[-1]


def _low_to_high(view: DealView, cards: Cards) -> list[Card]:
    """With the trumps last."""
    return sorted(cards, key=lambda card: (suit_of(card) is view.trump, rank_of(card)))
