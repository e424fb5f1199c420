"""Who takes a trick, and which cards may be played to it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.refusals import Reason
from game.engine.seats import Seat


class SeatCard(NamedTuple):
    seat: Seat
    card: Card


Trick = tuple[SeatCard, ...]


def beats(card: Card, best: Card, trump: Suit) -> bool:
    """Whether `card` takes a trick that `best` holds."""
    if suit_of(card) is suit_of(best):
        return rank_of(card) > rank_of(best)
    return suit_of(card) is trump


def holder(trick: Trick, trump: Suit) -> SeatCard:
    """The highest trump, or without one the highest card of the suit led."""
    best = trick[0]
    for played in trick[1:]:
        if beats(played.card, best.card, trump):
            best = played
    return best


class Turn(Struct, frozen=True):
    """What a seat faces when it is to play."""

    trick: Trick
    trump: Suit
    trumps_broken: bool

    @property
    def led(self) -> Suit:
        return suit_of(self.trick[0].card)

    def takers(self, cards: Cards) -> Cards:
        """The cards that would take the trick as it stands."""
        if not cards:
            return ()
        best = holder(self.trick, self.trump).card
        return tuple(card for card in cards if beats(card, best, self.trump))


class Duty(NamedTuple):
    """A seat that holds cards which meet a duty must play one of them; if not, it is let off."""

    reason: Reason
    met_by: Callable[[Cards, Turn], Cards]


def _unless_broken_no_trumps(cards: Cards, turn: Turn) -> Cards:
    if turn.trumps_broken:
        return cards
    return tuple(card for card in cards if suit_of(card) is not turn.trump)


KEEP_TRUMPS = Duty(Reason.TRUMPS_NOT_BROKEN, _unless_broken_no_trumps)
FOLLOW = Duty(Reason.MUST_FOLLOW, lambda cards, turn: of_suit(cards, turn.led))
TRUMP = Duty(Reason.MUST_TRUMP, lambda cards, turn: of_suit(cards, turn.trump))
RAISE = Duty(Reason.MUST_RAISE, lambda cards, turn: turn.takers(of_suit(cards, turn.led)))
OVERTRUMP = Duty(Reason.MUST_OVERTRUMP, lambda cards, turn: turn.takers(of_suit(cards, turn.trump)))

STRICT_PLAY = (FOLLOW, TRUMP, RAISE, OVERTRUMP)


class PlayRules(NamedTuple):
    """Duties in order: each one chooses among the cards that the earlier ones left."""

    leading: tuple[Duty, ...]
    following: tuple[Duty, ...]

    def forbidden(self, hand: Cards, turn: Turn) -> dict[Card, Reason]:
        """The cards of `hand` that may not be played, each with the first duty that it fails."""
        forbidden = {}
        allowed = hand
        for duty in self.following if turn.trick else self.leading:
            if len(allowed) > 1 and (meeting := duty.met_by(allowed, turn)):
                forbidden.update({card: duty.reason for card in allowed if card not in meeting})
                allowed = meeting
        return forbidden
