"""Cards and moves as people write them: `10S`, `♠10` and `ts` are all `TS`."""

from game.engine.cards import DECK, Card, Suit
from game.engine.moves import parse_move

_SUIT_SIGNS = {Suit.SPADES: "♠♤", Suit.HEARTS: "♥♡", Suit.DIAMONDS: "♦♢", Suit.CLUBS: "♣♧"}
_SUITS = {sign: suit for suit, signs in _SUIT_SIGNS.items() for sign in (suit.value, *signs)}
# No rank shares a letter with a suit, so either may come first.
_CARDS = {
    spelling: card
    for card in DECK
    for rank in (card[0], card[0].replace("T", "10"))
    for sign in (card[1], *_SUIT_SIGNS[Suit(card[1])])
    for spelling in (rank + sign, sign + rank)
}


def read_card(text: str) -> Card | None:
    return _CARDS.get("".join(text.upper().split()))


def read_move(text: str) -> str | None:
    """The engine's spelling of a move that is written in lower case."""
    match text.split():
        case [("play" | "bury") as verb, *card]:
            words = [verb, read_card("".join(card)) or ""]
        case ["trump", suit]:
            words = ["trump", _SUITS.get(suit.upper(), "")]
        case other:
            words = other
    try:
        return str(parse_move(" ".join(words)))
    except ValueError:
        return None
