"""The deck. A card is its own spelling: a rank and a suit, such as `TS` for the ten of spades."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NewType

Card = NewType("Card", str)
Cards = tuple[Card, ...]


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


RANKS = "23456789TJQKA"
DECK: Cards = tuple(Card(rank + suit) for suit in Suit for rank in RANKS)

_SUIT_OF = {card: Suit(card[1]) for card in DECK}
_RANK_OF = {card: RANKS.index(card[0]) + 2 for card in DECK}
# Black and red take turns, so that the eye finds where a suit ends.
_SUITS_IN_HAND = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def suit_of(card: Card) -> Suit:
    return _SUIT_OF[card]


def rank_of(card: Card) -> int:
    """From 2 for the two to 14 for the ace."""
    return _RANK_OF[card]


def of_suit(cards: Iterable[Card], suit: Suit) -> Cards:
    return tuple(card for card in cards if _SUIT_OF[card] is suit)


def sort_hand(cards: Iterable[Card]) -> Cards:
    """By suit, and within a suit from high to low."""
    return tuple(
        sorted(cards, key=lambda card: (_SUITS_IN_HAND.index(suit_of(card)), -rank_of(card)))
    )
