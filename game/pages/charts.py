"""The rows of the scoring and prize tables, as the engine works them out."""

from django.utils.translation import gettext_lazy as _

from game.engine.bidding import NIL
from game.engine.games import Game, Ihaleli, KozMaca
from game.engine.scoring import Tally
from game.engine.standings import prizes
from game.pages.numbers import GOLD_STAKES
from game.pages.wording import Text, call_name, grouped, signed

Row = tuple[Text, ...]

_NO_TIE = (1, 2, 3, 4)
_TIES = {
    _NO_TIE: _("No tie"),
    (1, 1, 3, 4): _("Two share first place"),
    (1, 1, 1, 4): _("Three share first place"),
    (1, 1, 1, 1): _("All four are level"),
    (1, 2, 2, 4): _("Two share second place"),
    (1, 2, 2, 2): _("Three share second place"),
}


def contract_points() -> list[Row]:
    game = Ihaleli()
    return [_made_and_missed(game, bid or game.bidding.forced) for bid in game.bidding.choices(())]


def sealed_bid_points() -> list[Row]:
    game = KozMaca()
    return [_made_and_missed(game, bid) for bid in game.bidding.choices(()) if bid is not None]


def prizes_by_stake() -> list[Row]:
    """The stake, and the prizes of first and second place."""
    return [
        tuple(map(grouped, (stake, *prizes(Ihaleli(), _NO_TIE, stake)[:2])))
        for stake in GOLD_STAKES
    ]


def prizes_by_tie() -> list[Row]:
    """What each seat gets at the lowest stake, from the highest total down."""
    stake = min(GOLD_STAKES)
    return [
        (name, *map(grouped, prizes(Ihaleli(), places, stake))) for places, name in _TIES.items()
    ]


def _made_and_missed(game: Game, bid: int) -> Row:
    one_off = 1 if bid == NIL else bid - 1
    made, missed = (game.points(0, Tally((bid,), (n,), declarer=0)) for n in (bid, one_off))
    return call_name(bid), signed(made), signed(missed)
