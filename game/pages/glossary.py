"""The words of the table, in the order in which a newcomer meets them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.pages.numbers import numbers
from game.wording.cards import Text


class Term(NamedTuple):
    anchor: str
    name: Text
    meaning_format: Text

    @property
    def meaning(self) -> str:
        return self.meaning_format % numbers()


class Group(NamedTuple):
    anchor: str
    title: Text
    terms: tuple[Term, ...]


_CARDS = (
    Term("suit", _("Suit"), _("Spades (maça), hearts (kupa), diamonds (karo) or clubs (sinek).")),
    Term(
        "honours",
        _("Ace, king, queen, jack"),
        _("The top cards of a suit, from the highest down. They are marked A, K, Q and J."),
    ),
    Term("trump", _("Trump"), _("The suit that beats all the others for one deal.")),
    Term(
        "singleton",
        _("Singleton"),
        _("Your only card of a suit. Once it has gone, you can ruff that suit."),
    ),
    Term("trick", _("Trick"), _("One card from each player. The best of them takes it.")),
    Term(
        "deal",
        _("Deal"),
        _("All the tricks from one shuffle to the next, with their bidding."),
    ),
    Term("match", _("Match"), _("A set number of deals, whose points are added up.")),
)

_BIDDING = (
    Term("bid", _("Bid"), _("The number of tricks that you promise to take.")),
    Term(
        "auction",
        _("Auction"),
        _("Outbidding each other for the right to name trump. The winning bid is the contract."),
    ),
    Term("pass", _("Pass"), _("Dropping out of the auction for this deal.")),
    Term(
        "declarer", _("Declarer"), _("The winner of the auction, who names trump and leads first.")
    ),
    Term(
        "kitty",
        _("The kitty"),
        _("In Gömmeli, the %(kitty_size)s cards that are dealt to nobody, and go to the declarer."),
    ),
    Term(
        "bury", _("To bury"), _("To put as many cards out of play, face down, as the kitty holds.")
    ),
    Term(
        "blind",
        _("Blind burying"),
        _("Gömmeli in which the declarer buries before seeing the kitty."),
    ),
    Term("nil", _("Nil"), _("In Koz maça, a promise to take no trick.")),
    Term(
        "make",
        _("To make a bid"),
        _("To take at least the tricks that you promised; with nil, none."),
    ),
    Term(
        "miss",
        _("To miss a bid"),
        _(
            "To fail in your bid and lose points. The Turkish means “to sink”, and gives "
            "the game its name."
        ),
    ),
)

_PLAY = (
    Term("lead", _("To lead"), _("To play the first card of a trick.")),
    Term("follow", _("To follow suit"), _("To play a card of the suit that was led.")),
    Term("raise", _("To raise"), _("To follow with a card that beats everything in the trick.")),
    Term("ruff", _("To ruff"), _("To play a trump on a suit that you have run out of.")),
    Term("overtrump", _("To overtrump"), _("To ruff a trick again, with a higher trump.")),
    Term(
        "break",
        _("Breaking trumps"),
        _("The first trump played in a deal. From then on anyone may lead them."),
    ),
    Term(
        "open-hand",
        _("Open hand"),
        _(
            "In Eşli ihaleli, the cards of the declarer's partner, which lie face up and are "
            "played by the declarer."
        ),
    ),
    Term(
        "claim",
        _("The rest are mine"),
        _("A claim to every remaining trick, which the table then plays out for you."),
    ),
    Term("draw", _("To draw trumps"), _("To lead trumps until the others have none left.")),
)

_TABLE = (
    Term(
        "dealer", _("Dealer"), _("The seat whose deal it is. The player on its right goes first.")
    ),
    Term(
        "partner",
        _("Partner"),
        _("In pairs, the player opposite, with whom you share one total."),
    ),
    Term("sheet", _("Score sheet"), _("Where each deal's points are written down.")),
    Term("coffee-house", _("Coffee-house rules"), _("Koz maça with the strict play of İhaleli.")),
    Term(
        "house-rules", _("House rules"), _("What the host has changed from a game's usual rules.")
    ),
    Term(
        "yan-batar",
        _("Overtrick limit"),
        _("A house rule of Koz maça: too many extra tricks count as a missed bid."),
    ),
    Term("stake", _("Stake"), _("The gold that each player puts up for a match.")),
    Term(
        "forfeit",
        _("To forfeit"),
        _("To lose your claim to a prize, by leaving or by surrendering at a table for gold."),
    ),
    Term(
        "spectator", _("Spectator"), _("Someone who watches a table, without seeing anyone's hand.")
    ),
)

GROUPS = (
    Group("cards", _("Cards and tricks"), _CARDS),
    Group("bidding", _("Bidding"), _BIDDING),
    Group("play", _("Playing the game"), _PLAY),
    Group("table", _("At the table"), _TABLE),
)
