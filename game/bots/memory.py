"""What an attentive player works out from the cards played so far."""

from game.engine.bidding import NIL
from game.engine.cards import DECK, Card, Suit, of_suit, rank_of, suit_of
from game.engine.seats import SEATS, Seat, after, opposite
from game.engine.views import DealView


class Memory:
    def __init__(self, view: DealView) -> None:
        assert view.seat is not None, "a spectator does not play"
        assert view.trump is not None, "trump is named before the play"
        self.seat = view.seat
        self.trump = view.trump
        self.hand = view.hand
        self.partner = opposite(view.seat) if view.game.partners else None
        self.nils = {seat for seat in SEATS if view.bids[seat] == NIL and not view.tricks_won[seat]}
        self.short_of_bid = {
            seat for seat in SEATS if view.tricks_won[seat] < (view.bids[seat] or 0)
        }
        still_to_play = (
            after(view.seat, steps) for steps in range(1, len(SEATS) - len(view.trick))
        )
        self.rivals_to_play = [seat for seat in still_to_play if seat != self.partner]

        seen = {*view.hand, *(card for _, card in view.plays)}
        self.unseen = {suit: of_suit(set(DECK) - seen, suit) for suit in Suit}
        self.voids: set[tuple[Seat, Suit]] = set()
        for index, (seat, card) in enumerate(view.plays):
            led = suit_of(view.plays[index - index % len(SEATS)].card)
            if suit_of(card) is not led:
                self.voids.add((seat, led))

    def outranked_by(self, card: Card) -> int:
        """How many cards of its suit in other hands are higher."""
        return sum(rank_of(other) > rank_of(card) for other in self.unseen[suit_of(card)])

    def may_be_ruffed(self, suit: Suit) -> bool:
        if suit is self.trump or not self.unseen[self.trump]:
            return False
        scarce = len(self.unseen[suit]) <= len(self.rivals_to_play)
        return any(
            (seat, self.trump) not in self.voids and (scarce or (seat, suit) in self.voids)
            for seat in self.rivals_to_play
        )

    def will_hold(self, card: Card, led: Suit) -> bool:
        """Whether a card that takes the trick now should still have it at the end."""
        if not self.rivals_to_play:
            return True
        if suit_of(card) is led:
            return not self.outranked_by(card) and not self.may_be_ruffed(led)
        return not self.outranked_by(card) or not self.may_be_ruffed(led)
