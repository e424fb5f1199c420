from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from game.engine.cards import Suit
from game.engine.games import KozMaca
from game.pages import figures

long_spades = figures.HandFigure(
    hand="AS KS 9S 7S 5S 3S AH 8H 6H 7C 4C 2C 9D",
    caption=_(
        "Only the marked cards are high, but the small spades will still be there "
        "when everyone else has run out."
    ),
)

bids = figures.BiddingFigure(
    game=KozMaca(),
    calls=("bid 4", "bid 3", "bid 0", "bid 5"),
    caption=_("The bids are turned over together. They need not add up to the number of tricks."),
)
bids_in_pairs = figures.BiddingFigure(
    game=KozMaca(partners=True),
    calls=bids.calls,
    caption=_(
        "Bot Ayran sits opposite, and is your partner. You each bid without seeing the other's bid."
    ),
)

spade_wins = figures.TrickFigure(
    trump=Suit.SPADES,
    leader=1,
    trick="KH AH 5H 3S",
    caption=_("You are out of hearts, and a small spade takes both the ace and the king."),
)
spades_led = figures.TrickFigure(
    trump=Suit.SPADES,
    trick="AS 4S TS 8S",
    caption=_("Each round of spades leaves fewer to ruff your other winners."),
)

follow_freely = figures.TurnFigure(
    game=KozMaca(),
    trump=Suit.SPADES,
    trick="8D JD",
    hand="QS 9H 6C KD 7D 2D",
    caption=_("Any diamond. You can take the jack with your king, or let it go."),
)
follow_strictly = figures.TurnFigure(
    game=KozMaca(strict=True),
    trump=Suit.SPADES,
    trick=follow_freely.trick,
    hand=follow_freely.hand,
    caption=_("Under coffee-house rules the same cards leave you only the king."),
)
ruff_or_discard = figures.TurnFigure(
    game=KozMaca(),
    trump=Suit.SPADES,
    trick="QC 4C",
    hand="JS 5S KH 3H 8D",
    caption=_("Any card. With no club left you may ruff with a spade, or throw something away."),
)

scores = figures.ScoreFigure(
    bidding=bids,
    tricks=(5, 4, 0, 4),
    caption=_(
        "Your extra trick earns nothing. Bot Ayran's nil holds, and Bot Salep falls one short."
    ),
)
scores_in_pairs = figures.ScoreFigure(
    bidding=bids_in_pairs,
    tricks=scores.tricks,
    caption=_("You and Bot Ayran are a pair. Bot Helva's spare trick does not save Bot Salep."),
)
surrender = figures.ScoreFigure(
    bidding=bids,
    tricks=(1, 3, 0, 2),
    surrendered_by=0,
    caption=_(
        "You surrender, and Bot Ayran, opposite, goes down with you. Bot Helva "
        "already has enough tricks; Bot Salep does not."
    ),
)

small_open_bids = figures.BiddingFigure(
    game=KozMaca(lowest_bid=1, open_bids=True),
    calls=("bid 5", "bid 1", "bid 5", "bid 2"),
    caption=_(
        "With small and open bids: Bot Salep speaks last, and bids just the tricks that are left."
    ),
)
one_too_many = figures.ScoreFigure(
    bidding=replace(bids, game=KozMaca(overtrick_limit=2)),
    tricks=(6, 4, 0, 3),
    caption=_(
        "Yan batar, with a limit of two: your two extra tricks sink you. Bot Helva gets "
        "away with one."
    ),
)
ducking = figures.TrickFigure(
    trump=Suit.SPADES,
    leader=1,
    trick="KD 9D 5D QD",
    caption=_("Your bid is made, so you let the queen go under the king."),
)
