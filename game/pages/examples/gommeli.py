from django.utils.translation import gettext_lazy as _

from game.engine.cards import Suit
from game.engine.games import Gommeli
from game.pages import figures

opening_hand = figures.HandFigure(
    hand="AS KS QS 9S 6S 4S AH KH 7H JC 8C 3C AD 9D 5D 2D",
    caption=_("Long spades and six top cards. The clubs are poor, but they can be buried."),
)
auction = figures.BiddingFigure(
    game=Gommeli(),
    calls=("bid 8", "bid 9", "pass", "bid 10", "pass"),
    caption=_("Bot Ayran drops out at once, and Bot Helva after your second bid."),
)

burying = figures.BuryFigure(
    game=Gommeli(),
    trump=Suit.SPADES,
    hand=opening_hand.hand,
    kitty="8S QH 6C 7D",
    buried="JC 8C 6C 3C",
    caption=_("The kitty brings a trump and the queen of hearts. You bury every club."),
)
burying_blind = figures.BuryFigure(
    game=Gommeli(blind=True),
    trump=Suit.SPADES,
    hand=opening_hand.hand,
    kitty=burying.kitty,
    buried="JC 8C 3C 2D",
    caption=_(
        "Blind, you bury your clubs and a small diamond. Then the kitty hands you another club."
    ),
)

must_raise = figures.TurnFigure(
    game=Gommeli(),
    trump=Suit.SPADES,
    trick="8D QD",
    hand="KS 9S QH 7H AD 9D 5D",
    caption=_("The ace of diamonds. Your other diamonds would not beat the queen."),
)

contract_made = figures.ScoreFigure(
    bidding=auction,
    tricks=(11, 3, 2),
    caption=_("You make your contract, and are paid for the extra trick too."),
)
no_trick = figures.ScoreFigure(
    bidding=auction,
    tricks=(9, 7, 0),
    caption=_("You are one trick short. Bot Ayran takes none, and loses as much as you do."),
)
