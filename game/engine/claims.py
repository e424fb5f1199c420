"""Kalanlar benim: an order of play that takes every remaining trick, however the cards lie.

It is found from a seat's view alone, so an offer tells a player nothing that they did not know.
Only sure tricks count: trumps are drawn first, and every trick goes to a card that nobody can beat.
"""

from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from game.engine.cards import DECK, Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.deal import Phase
from game.engine.play import SeatCard, Trick, Turn, holder
from game.engine.scoring import Tally
from game.engine.seats import Seat, with_seat
from game.engine.views import DealView

# A search runs for every lead at every table. One hand never needs more than a step for each card.
MOST_STEPS = 60

_HIGH_TO_LOW = {suit: of_suit(reversed(DECK), suit) for suit in Suit}


class _Threat(NamedTuple):
    """The worst that another hand could hold in a suit."""

    length: int
    top: int


class _Ending(NamedTuple):
    leader: Seat
    hands: dict[Seat, Cards]  # the claimer's, each from high to low within a suit
    threats: dict[Suit, _Threat]
    trumps_broken: bool


def winning_order(view: DealView) -> tuple[SeatCard, ...] | None:
    """The cards of the hands that the seat plays, in order. None if there is no claim to offer."""
    if view.phase is not Phase.PLAY or view.trick or not view.legal or view.seat is None:
        return None
    assert view.trump is not None
    side = view.game.side_of(view.seat)
    own = {seat: view.hand_of(seat) for seat in (side if view.open_hand in side else [view.seat])}
    broken = any(of_suit((card for _, card in view.plays), view.trump))
    order = _Search(view).order(_Ending(view.to_move[0], own, _threats(view, own), broken))
    return order if order and not _costs_points(view, view.seat) else None


def _threats(view: DealView, own: dict[Seat, Cards]) -> dict[Suit, _Threat]:
    seen = {seat: hand for seat, hand in view.seen_hands.items() if seat not in own}
    hidden = [seat for seat in view.game.every_seat if seat not in own and seat not in seen]
    known = {card for _, card in view.plays}.union(view.buried, *own.values(), *seen.values())
    # An unseen card is in one of those hands, unless it may have been buried.
    voids = _voids(view) if view.game.kitty_size else set()
    left = view.hand_sizes[view.to_move[0]]

    def threat(suit: Suit) -> _Threat:
        holdings = [of_suit(hand, suit) for hand in seen.values()]
        if not voids.issuperset((seat, suit) for seat in hidden):
            holdings.append(tuple(filterfalse(known.__contains__, _HIGH_TO_LOW[suit])))
        if not (held := [cards for cards in holdings if cards]):
            return _Threat(0, 0)
        return _Threat(min(max(map(len, held)), left), max(rank_of(cards[0]) for cards in held))

    return {suit: threat(suit) for suit in _HIGH_TO_LOW}


def _voids(view: DealView) -> set[tuple[Seat, Suit]]:
    """The suits that a seat has failed to follow."""
    plays, size = view.plays, view.game.seats
    followed = ((*played, suit_of(plays[i - i % size].card)) for i, played in enumerate(plays))
    return {(seat, led) for seat, card, led in followed if suit_of(card) is not led}


def _costs_points(view: DealView, seat: Seat) -> bool:
    def points_with(more: int) -> int:
        tricks = with_seat(view.tricks_won, seat, view.tricks_won[seat] + more)
        return view.game.points(seat, Tally(view.bids, tricks, view.declarer))

    left = view.hand_sizes[seat]
    return points_with(left) < max(map(points_with, range(left)))


class _Search:
    def __init__(self, view: DealView) -> None:
        assert view.trump is not None
        self.rules, self.trump, self.steps = view.game.play, view.trump, 0

    def order(self, ending: _Ending) -> tuple[SeatCard, ...] | None:
        if not ending.hands[ending.leader]:
            return ()
        for trick in self._sure_tricks(ending):
            self.steps += 1
            if self.steps > MOST_STEPS:
                break
            if (rest := self.order(self._after(ending, trick))) is not None:
                return (*trick, *rest)
            if len(ending.hands) == 1:
                break  # With one hand, a sure trick spoils no other.
        return None

    def _sure_tricks(self, ending: _Ending) -> Iterator[Trick]:
        """The claimer's own cards in each trick that they are sure to take."""
        leads = self._legal(ending, ending.leader, ())
        # While another hand may hold a trump, any other suit could be ruffed.
        suits = [self.trump] if ending.threats[self.trump].length else list(Suit)
        for cards in filter(None, (of_suit(leads, suit) for suit in suits)):
            for lead in dict.fromkeys((cards[0], cards[-1])):
                for trick in self._completed(ending, SeatCard(ending.leader, lead)):
                    best = holder(trick, self.trump).card
                    threat = ending.threats[suit_of(best)]
                    if not threat.length or rank_of(best) > threat.top:
                        yield trick

    def _completed(self, ending: _Ending, lead: SeatCard) -> Iterator[Trick]:
        """A card between the two is beaten if the trick is sure, so it changes no duty."""
        if len(ending.hands) == 1:
            yield (lead,)
        for partner in ending.hands.keys() - {lead.seat}:
            legal = self._legal(ending, partner, (lead,))
            holdings = filter(None, (of_suit(legal, suit) for suit in Suit))
            ends = {card for cards in holdings for card in (cards[0], cards[-1])}
            for card in sorted(ends, key=self._worth):
                yield lead, SeatCard(partner, card)

    def _worth(self, card: Card) -> tuple[bool, int, Card]:
        return suit_of(card) is self.trump, rank_of(card), card

    def _legal(self, ending: _Ending, seat: Seat, trick: Trick) -> Cards:
        hand = ending.hands[seat]
        forbidden = self.rules.forbidden(hand, Turn(trick, self.trump, ending.trumps_broken))
        return tuple(card for card in hand if card not in forbidden)

    def _after(self, ending: _Ending, trick: Trick) -> _Ending:
        hands = {seat: tuple(c for c in ending.hands[seat] if c != card) for seat, card in trick}
        led = suit_of(trick[0].card)
        length, top = ending.threats[led]
        broken = ending.trumps_broken or any(suit_of(card) is self.trump for _, card in trick)
        threats = ending.threats | {led: _Threat(max(0, length - 1), top)}
        return _Ending(holder(trick, self.trump).seat, hands, threats, broken)
