from django.utils.translation import gettext_lazy as _

from game.engine.cards import Suit
from game.engine.games import Ihaleli
from game.pages import figures

GAME = Ihaleli(partners=True)

opening_hand = figures.HandFigure(
    hand="AS KS 5S AH KH JH 8H 4H QC 7C 3C 9D 6D",
    caption=_(
        "Four top cards and long hearts. With a little help from across the table, that "
        "is a contract."
    ),
)

auction = figures.BiddingFigure(
    game=GAME,
    calls=("bid 8", "bid 9", "pass", "pass", "bid 10", "pass"),
    caption=_(
        "Your partner, Bot Ayran, passes. You outbid Bot Helva, and your pair has the contract."
    ),
)
partner_outbids = figures.BiddingFigure(
    game=GAME,
    calls=("bid 8", "pass", "bid 9", "pass", "pass"),
    caption=_("Your partner, Bot Ayran, goes over your bid to name trump, and you let it stand."),
)

open_hand_due = figures.OpenHandFigure(
    game=GAME,
    trump=Suit.HEARTS,
    trick="3C JC",
    hand="AS KH JH 8H 7C 9D",
    open_hand="QS 9S 6H AC KC 5C QD",
    caption=_(
        "The ace or the king of clubs. It is the open hand's turn, and it too has to beat the jack."
    ),
)
open_hand_ruffs = figures.OpenHandFigure(
    game=GAME,
    trump=Suit.HEARTS,
    trick="6D KD",
    hand="AS AH KH JH 9D",
    open_hand="QS 9S 6H 2H 8C 5C",
    caption=_("The open hand has no diamond, so one of its small hearts ruffs the king."),
)
over_partner = figures.TurnFigure(
    game=GAME,
    trump=Suit.HEARTS,
    trick="QD 4D",
    hand="KS 8S 9H TC AD 6D",
    caption=_("Only the ace of diamonds, although the queen is your partner's."),
)
low_to_partner = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="3C 8C KC 6C",
    caption=_("You keep your queen back, and your partner's king takes the trick."),
)

contract_made = figures.ScoreFigure(
    bidding=auction,
    tricks=(6, 2, 4, 1),
    caption=_("Neither you nor Bot Ayran has enough alone, but together you make the contract."),
)
contract_missed = figures.ScoreFigure(
    bidding=auction,
    tricks=(5, 3, 4, 1),
    caption=_("You and Bot Ayran are one trick short, and sink together."),
)
no_trick = figures.ScoreFigure(
    bidding=auction,
    tricks=(8, 0, 5, 0),
    caption=_("Your pair takes every trick, and the other pair loses the value of your contract."),
)
