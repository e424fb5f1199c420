"""How the pages write cards, seats and calls."""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from django.utils.translation import gettext_lazy as _

from game.engine.bidding import NIL
from game.engine.cards import Card, Suit, suit_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text: TypeAlias = StrOrPromise
else:
    Text = str  # Only the type checker has a name for a lazy translation.

# The reader has seat 0, and the bots are named as they are at a real table.
SEAT_NAMES: tuple[Text, ...] = (_("You"), "Bot Helva", "Bot Ayran", "Bot Salep")
SUIT_NAMES: dict[str, Text] = {
    Suit.SPADES: _("Spades"),
    Suit.HEARTS: _("Hearts"),
    Suit.DIAMONDS: _("Diamonds"),
    Suit.CLUBS: _("Clubs"),
}
_RANK_NAMES = {"A": _("Ace"), "K": _("King"), "Q": _("Queen"), "J": _("Jack")}


class Face(NamedTuple):
    """A card as it is drawn and read aloud."""

    card: Card
    marked: bool = False

    @property
    def suit(self) -> Suit:
        return suit_of(self.card)

    @property
    def rank(self) -> str:
        return self.card[0].replace("T", "10")

    @property
    def name(self) -> str:
        rank = _RANK_NAMES.get(self.rank, self.rank)
        return _("%(rank)s of %(suit)s") % {"rank": rank, "suit": SUIT_NAMES[self.suit]}


def call_name(bid: int | None) -> Text:
    if bid is None:
        return _("Pass")
    return _("Nil") if bid == NIL else str(bid)
