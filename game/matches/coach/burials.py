"""Why one burial is better than another."""

from game.engine.cards import Card, Cards, Suit, of_suit, suit_of
from game.matches.coach import shape
from game.matches.coach.comparison import CLEAR, Comparison
from game.matches.coach.why import Kind, Reason


def reason(c: Comparison, better: Cards, worse: Cards) -> Reason | None:
    kept = tuple(card for card in worse if card not in better)
    shortening = _shortens(c, better, worse)
    if shortening and (shortening.kind is Kind.BURY_A_SUIT or c.gain_in(c.trump) >= CLEAR):
        return shortening
    for suit in c.gaining_suits():
        spared = of_suit(kept, suit)
        if suit is c.trump:
            found = Reason(Kind.BURY_NO_TRUMP, spared[0]) if spared else shortening
        elif not spared:
            found = None
        else:
            found = _spares(c, spared[0], keeps_all=not of_suit(better, suit))
        if found:
            return found
    return None


def _spares(c: Comparison, card: Card, *, keeps_all: bool) -> Reason | None:
    suit = suit_of(card)
    if c.gainer(of_suit(c.hand, suit)) == card and len(c.above(card)) <= 1:
        return Reason(Kind.BURY_NO_WINNER, card)
    if keeps_all and (length := shape.keeps_length(c, suit)):
        return length
    guard = shape.guarded(c, card)
    return guard and Reason(Kind.BURY_NO_GUARD, guard.card, guard.against, suit=suit)


def _shortens(c: Comparison, better: Cards, worse: Cards) -> Reason | None:
    suit = max(Suit, key=lambda suit: c.gain_by_ruffing(c.seat, suit))
    buried = len(of_suit(better, suit))
    if buried <= len(of_suit(worse, suit)) or c.gain_by_ruffing(c.seat, suit) < CLEAR:
        return None
    if left := len(of_suit(c.hand, suit)) - buried:
        return Reason(Kind.BURY_TO_SHORTEN, suit=suit, count=left)
    return Reason(Kind.BURY_A_SUIT, suit=suit)
