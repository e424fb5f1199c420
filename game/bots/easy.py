"""A beginner: counts aces and kings, grabs tricks at once, and forgets the cards that have gone."""

from game.bots.partnership import considerate_cards
from game.engine.bidding import LOWEST_SEALED_BID, NIL
from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.deal import Phase
from game.engine.moves import PASS, Call, Move, NameTrump, Play
from game.engine.play import beats, holder
from game.engine.seats import SEATS, Seat, opposite
from game.engine.views import DealView

JACK, KING = 11, 13
USUAL_TRUMPS = 3


def choose(view: DealView) -> Move:
    if view.phase is Phase.BID:
        return _call(view)
    if view.phase is Phase.TRUMP:
        return NameTrump(_longest_suit(view.hand))
    return Play(_follow(view) if view.trick else _lead(view))


def _call(view: DealView) -> Call:
    trumps = of_suit(view.hand, view.trump or _longest_suit(view.hand))
    tricks = sum(rank_of(card) >= KING for card in view.hand) + max(0, len(trumps) - USUAL_TRUMPS)
    if not view.sealed:
        bids = (Call(bid) for bid in range(tricks + 1))
        return next((bid for bid in bids if str(bid) in view.legal), PASS)
    if not tricks and all(rank_of(card) < JACK for card in trumps):
        return Call(NIL)
    return Call(max(tricks, LOWEST_SEALED_BID))


def _longest_suit(hand: Cards) -> Suit:
    return max(Suit, key=lambda suit: len(of_suit(hand, suit)))


def _lead(view: DealView) -> Card:
    assert view.seat is not None
    cards = _low_to_high(view)
    if _is_on_nil(view, view.seat):
        return cards[0]
    if view.game.partners and _is_on_nil(view, opposite(view.seat)):
        return max(cards, key=rank_of)
    return next((card for card in cards if rank_of(card) >= KING), cards[0])


def _follow(view: DealView) -> Card:
    assert view.seat is not None
    assert view.trump is not None
    cards = _low_to_high(view)
    best = holder(view.trick, view.trump)
    takers = [card for card in cards if beats(card, best.card, view.trump)]
    losers = [card for card in cards if card not in takers]
    if _is_on_nil(view, view.seat):
        return losers[-1] if losers else takers[0]

    is_partners = view.game.partners and best.seat == opposite(view.seat)
    # A partner keeps the trick unless on nil, and a rival only then.
    if not takers or (losers and is_partners != _is_on_nil(view, best.seat)):
        return losers[0]
    is_ruff = suit_of(takers[0]) is not suit_of(view.trick[0].card)
    is_last = len(view.trick) == len(SEATS) - 1
    return takers[0] if is_ruff or is_last else takers[-1]


def _low_to_high(view: DealView) -> list[Card]:
    """The cards to choose from, with the trumps last."""
    cards = considerate_cards(view)
    return sorted(cards, key=lambda card: (suit_of(card) is view.trump, rank_of(card)))


def _is_on_nil(view: DealView, seat: Seat) -> bool:
    return view.bids[seat] == NIL and not view.tricks_won[seat]
