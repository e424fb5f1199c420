"""Reasons that hold however a card leaves the hand: led, thrown away or buried."""

from game.engine.cards import Card, Suit, of_suit, rank_of, suit_of
from game.matches.coach.comparison import (
    CLEAR,
    LIKELY,
    NEARLY_TOP,
    SLIGHT,
    CardComparison,
    Comparison,
)
from game.matches.coach.why import Kind, Reason

SHORT, LONG = 3, 4  # cards of a suit


def shortens(c: CardComparison, gaining: Suit) -> Reason | None:
    suit = suit_of(c.better)
    if gaining is not c.trump or suit is c.trump or c.same_suit:
        return None
    # To lead a suit shortens both hands.
    seats = [c.seat] if c.view.trick else [seat for seat in c.ours if seat in c.hands]
    seat = max(seats, key=lambda seat: c.gain_by_ruffing(seat, suit))
    count = len(of_suit(c.hands[seat], suit))
    if not 0 < count <= SHORT or c.gain_by_ruffing(seat, suit) < max(
        SLIGHT, c.gain_in(c.trump) / 2
    ):
        return None
    if seat != c.view.seat:
        return Reason(Kind.SHORTEN_PARTNER, seat=seat, suit=suit, count=count)
    if count == 1 and seat == c.seat:
        return Reason(Kind.LAST_OF_SUIT, suit=suit)
    return Reason(Kind.SHORTEN, suit=suit, count=count)


def guarded(c: Comparison, small: Card) -> Reason | None:
    """A high card that needs the small ones beside it, to outlast the higher cards."""
    suit = of_suit(c.hand, suit_of(small))
    high = (card for card in suit if rank_of(card) > rank_of(small))
    card = c.gainer(tuple(card for card in high if 0 < len(c.above(card)) <= NEARLY_TOP))
    if card != suit[0] or card is None or len(c.above(card)) < len(suit) - 2:
        return None
    return Reason(Kind.KEEP_GUARD, card, c.above(card)[0])


def keeps_length(c: Comparison, suit: Suit) -> Reason | None:
    count = len(of_suit(c.hand, suit))
    if suit is c.trump or count < LONG:
        return None
    return Reason(Kind.KEEP_LENGTH, suit=suit, count=count)


def keeps_an_exit(c: CardComparison, gaining: Suit | None = None) -> Reason | None:
    """Whoever has only high cards left cannot get off the lead, or cross to the other hand."""
    if not (c.same_suit and c.is_higher) or c.gain_now(*c.ours) >= CLEAR:
        return None
    if c.partner in c.ours and c.partner in c.hands:
        opposite = of_suit(c.hands[c.partner], suit_of(c.worse))
        can_cross = bool(opposite) and rank_of(c.worse) < rank_of(opposite[0]) < rank_of(c.better)
        is_needed = can_cross and c.good.passes_lead[c.worse] >= SLIGHT
        return Reason(Kind.KEEP_SMALL_TO_LEAD) if is_needed else None
    is_used = c.good.passes_lead[c.worse] - c.bad.passes_lead[c.better] >= SLIGHT
    return Reason(Kind.KEEP_EXIT) if is_used and c.good.now([c.seat]) >= LIKELY else None
