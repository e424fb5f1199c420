"""The move that the server makes for a seat whose time has run out."""

from game.engine.cards import Card, Cards, Suit, of_suit, rank_of, suit_of
from game.engine.deal import Deal, Phase
from game.engine.moves import Bury, Call, Move, NameTrump, Play
from game.engine.seats import Seat

_SUITS_HIGH_TO_LOW = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)


def timeout_move(deal: Deal, seat: Seat) -> Move:
    """For a seat that is to move."""
    hand = deal.hands[seat]
    if deal.phase is Phase.BID:
        return Call(deal.game.bidding.timeout_bid)
    if deal.phase is Phase.TRUMP:
        return NameTrump(_longest_suit(hand))
    if deal.phase is Phase.BURY:
        return Bury(_smallest(hand, deal.trump))
    forbidden = deal.forbidden_cards(seat)
    return Play(_smallest(tuple(card for card in hand if card not in forbidden), deal.trump))


def _longest_suit(hand: Cards) -> Suit:
    """Between equals the higher sum of ranks, then the higher suit."""

    def size(suit: Suit) -> tuple[int, int]:
        held = of_suit(hand, suit)
        return len(held), sum(map(rank_of, held))

    return max(_SUITS_HIGH_TO_LOW, key=size)


def _smallest(cards: Cards, trump: Suit | None) -> Card:
    """A non-trump before a trump, then the lowest rank, then the lowest suit."""

    def size(card: Card) -> tuple[bool, int, int]:
        return suit_of(card) is trump, rank_of(card), -_SUITS_HIGH_TO_LOW.index(suit_of(card))

    return min(cards, key=size)
