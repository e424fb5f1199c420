"""What an attentive player works out from the cards played so far, and from those that lie open."""

from msgspec.structs import replace

from game.engine.bidding import NIL
from game.engine.cards import DECK, Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.play import beats, holder
from game.engine.seats import Seat
from game.engine.views import DealView


def from_due_hand(view: DealView) -> DealView:
    """Whoever chooses a card of another hand looks at the deal from that hand's seat."""
    assert view.seat is not None, "a spectator does not play"
    if view.seat in view.to_move:
        return view
    [due] = view.to_move
    hands = {**view.seen_hands, view.seat: view.hand}
    return replace(view, seat=due, hand=hands.pop(due), seen_hands=hands)


def partner_of(view: DealView) -> Seat | None:
    assert view.seat is not None
    return view.game.opposite(view.seat) if view.game.partners else None


def is_on_nil(view: DealView, seat: Seat) -> bool:
    return view.bids[seat] == NIL and not view.tricks_won[seat]


def wants_no_tricks(view: DealView) -> bool:
    """On nil, or with a bid made that more tricks could still spoil."""
    assert view.seat is not None
    bid, won = view.bids[view.seat], view.tricks_won[view.seat]
    if not bid:
        return is_on_nil(view, view.seat)
    return bid <= won < bid + view.game.overtrick_limit


class Memory:
    def __init__(self, view: DealView) -> None:
        assert view.seat is not None, "a spectator does not play"
        assert view.trump is not None, "trump is named before the play"
        seats = view.game.seats
        self.seat = view.seat
        self.trump = view.trump
        self.hand = view.hand
        self.partner = partner_of(view)
        self.nils = {seat for seat in range(seats) if is_on_nil(view, seat)}
        self.short_of_bid = {
            seat for seat, bid in enumerate(view.bids) if view.tricks_won[seat] < (bid or 0)
        }
        to_play = [view.game.after(view.seat, steps) for steps in range(1, seats - len(view.trick))]
        self.rivals_to_play = [seat for seat in to_play if seat != self.partner]
        self.partner_is_to_play = self.partner in to_play
        self.partners_hand = () if self.partner is None else view.seen_hands.get(self.partner, ())
        self._open = view.seen_hands

        ours = {*view.hand, *self.partners_hand, *view.buried}
        theirs = set(DECK) - ours - {card for _, card in view.plays}
        self.outstanding = {suit: of_suit(theirs, suit) for suit in Suit}
        self.voids = {
            (seat, suit)
            for seat, hand in view.seen_hands.items()
            for suit in Suit
            if not of_suit(hand, suit)
        }
        for index, (seat, card) in enumerate(view.plays):
            led = suit_of(view.plays[index - index % seats].card)
            if suit_of(card) is not led:
                self.voids.add((seat, led))

    def outranked_by(self, card: Card) -> int:
        """How many cards of its suit that may be against us are higher."""
        return sum(rank_of(other) > rank_of(card) for other in self.outstanding[suit_of(card)])

    def may_be_ruffed(self, suit: Suit) -> bool:
        if suit is self.trump or not self.outstanding[self.trump]:
            return False
        scarce = len(self.outstanding[suit]) <= len(self.rivals_to_play)
        return any(
            (seat, self.trump) not in self.voids
            and ((seat, suit) in self.voids or (scarce and seat not in self._open))
            for seat in self.rivals_to_play
        )

    def will_hold(self, card: Card, led: Suit) -> bool:
        """Whether a card that takes the trick now should still have it at the end."""
        if not self.rivals_to_play:
            return True
        if suit_of(card) is led:
            return not self._may_be_topped(card) and not self.may_be_ruffed(led)
        return not self._may_be_topped(card) or not self.may_be_ruffed(led)

    def _may_be_topped(self, card: Card) -> bool:
        higher = {each for each in self.outstanding[suit_of(card)] if rank_of(each) > rank_of(card)}
        hidden = higher.difference(*self._open.values())
        return any(higher & set(self._open.get(seat, hidden)) for seat in self.rivals_to_play)


def considerate_cards(view: DealView) -> Cards:
    """At every level: the legal cards, less any that ruff a partner's winner without need."""
    legal = tuple(card for card in view.hand if card not in view.forbidden)
    if partner_of(view) is None or not view.trick:
        return legal
    memory = Memory(view)
    led, best = suit_of(view.trick[0].card), holder(view.trick, memory.trump)
    if led is memory.trump or best.seat != memory.partner or best.seat in memory.nils:
        return legal
    if memory.rivals_to_play and suit_of(best.card) is led and memory.outranked_by(best.card):
        return legal
    # Each seat is scored alone, so a trick that the partner cannot use is better ours.
    if memory.seat in memory.short_of_bid and memory.partner not in memory.short_of_bid:
        return legal
    ruffs = {
        card for card in legal if suit_of(card) is not led and beats(card, best.card, memory.trump)
    }
    return tuple(card for card in legal if card not in ruffs) or legal
