from django.utils.translation import gettext_lazy as _

from game.engine.cards import Suit
from game.engine.games import Ihaleli
from game.pages import figures

shop_window = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.SPADES,
    trick="9H JH QH",
    hand="QS 8S AH KH 4H JC TD",
    caption=_("Your turn: beat the queen."),
)
sure_tricks = figures.HandFigure(
    hand="KS 6S AH 9H 4H AC KC QC 7C 5C 3C QD 8D",
    caption=_(
        "With clubs as trump, start your count from the marked cards. The small clubs "
        "should come good later; the king of spades is only a hope."
    ),
)

auction = figures.BiddingFigure(
    game=Ihaleli(),
    calls=("bid 5", "pass", "bid 6", "pass", "bid 7", "pass"),
    caption=_("Two players pass at once and are not asked again. You outbid the third."),
)
all_pass = figures.BiddingFigure(
    game=Ihaleli(),
    calls=("pass", "pass", "pass", "pass"),
    caption=_("Nobody bids. You spoke first, so the contract is yours."),
)

highest_wins = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="9C QC KC 4C",
    caption=_("Everyone follows with a club, and the king is the highest."),
)
trump_wins = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="KD AD 2H 6D",
    caption=_("Even the smallest trump beats the ace of another suit."),
)
telling_cards = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="JD 4D 7D AD",
    caption=_(
        "In the first round of diamonds, two players could not beat your jack. So "
        "unless you hold them, Bot Salep has the king and queen too."
    ),
)
draw_trumps = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="AH 3H 9H 6H",
    caption=_("You spend one trump, they lose three, and the lead is still yours."),
)
weak_suit = figures.TrickFigure(
    trump=Suit.HEARTS,
    trick="5C 9C KC 7C",
    caption=_(
        "Bot Helva is the declarer, and the clubs go to someone else. Lead them again when you can."
    ),
)
singleton_ruff = figures.TrickFigure(
    trump=Suit.HEARTS,
    leader=1,
    trick="AD 5D 9D 3H",
    caption=_("Your only diamond went earlier, so a tiny trump now takes the ace."),
)

must_raise = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    trick="7C JC",
    hand="AS 8H AC QC 5C 3D",
    caption=_(
        "The ace or the queen of clubs. You may not duck with the small one while you "
        "can beat the jack."
    ),
)
must_trump = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    trick="KS",
    hand="9H 4H TC 6C QD 2D",
    caption=_("Either heart. You have no spade, so you have to ruff."),
)
must_overtrump = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    trick="AC 9H",
    hand="JS 5S QH 6H 8D",
    caption=_("Only the queen of hearts. The trick has been ruffed, and you can go higher."),
)
already_ruffed = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    trick="TD 5H",
    hand="9S KH 7C AD 4D",
    caption=_("Either diamond. No diamond can win a ruffed trick, so you may keep your ace."),
)
unbroken_trumps = figures.TurnFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    hand="AS 7S 4S AH KH QH 8H 5H 9C 6C 2C KD 3D",
    caption=_("You are to lead, and no trump has been played yet: anything but a heart."),
)

contract_made = figures.ScoreFigure(
    bidding=auction,
    tricks=(8, 2, 3, 0),
    caption=_(
        "You made your contract with a trick to spare, and that one counts too. Bot "
        "Salep took nothing, and pays for it."
    ),
)
contract_missed = figures.ScoreFigure(
    bidding=auction,
    tricks=(6, 2, 4, 1),
    caption=_("One trick short: you lose the whole contract, and your tricks earn nothing."),
)

sure_ending = figures.EndingFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    hand="4H AC KC",
    outstanding="QS 9S 8S 6S 3S JC 8C 5C 7D",
    caption=_("Yours is the last trump, and no club can beat your two."),
)
unsure_ending = figures.EndingFigure(
    game=Ihaleli(),
    trump=Suit.HEARTS,
    hand="AC KC QC",
    outstanding="QS 9S 8S 6S 3S 4H 8C 5C 7D",
    caption=_("Your clubs are the best, but one small trump is still out, and could ruff them."),
)
