"""The rows of the scoring, clock and prize tables, as the engine works them out."""

from django.utils.translation import gettext_lazy as _

from game.engine.bidding import NIL
from game.engine.games import Game, Gommeli, Ihaleli, KozMaca, Speed
from game.engine.live.clock import Timing
from game.engine.scoring import Tally
from game.engine.standings import prizes
from game.pages.numbers import GOLD_STAKES, seconds
from game.wording.cards import Text, call_name
from game.wording.games import SPEEDS
from ledger.templatetags.numbers import grouped, signed

Row = tuple[Text, ...]

_TIES = {
    (1, 2, 3, 4): _("No tie"),
    (1, 1, 3, 4): _("Two share first place"),
    (1, 1, 1, 4): _("Three share first place"),
    (1, 1, 1, 1): _("All four are level"),
    (1, 2, 2, 4): _("Two share second place"),
    (1, 2, 2, 2): _("Three share second place"),
}


def clocks() -> list[Row]:
    timings = {label: Timing.of(Speed(speed)) for speed, label in SPEEDS.items()}
    return [
        (label, seconds(timing.turn), seconds(timing.extra) if timing.extra else "\N{EN DASH}")
        for label, timing in timings.items()
    ]


def contract_points() -> list[Row]:
    game = Ihaleli()
    return [_made_and_missed(game, bid or game.bidding.forced) for bid in game.bidding.choices(())]


def sealed_bid_points() -> list[Row]:
    game = KozMaca()
    return [_made_and_missed(game, bid) for bid in game.bidding.choices(()) if bid is not None]


def prizes_by_stake() -> list[Row]:
    """The stake, the winner's prize with four seats and with three, and the runner-up's."""

    def row(stake: int) -> Row:
        first, second, *_rest = prizes(Ihaleli(), (1, 2, 3, 4), stake)
        first_of_three = prizes(Gommeli(), (1, 2, 3), stake)[0]
        return tuple(map(grouped, (stake, first, first_of_three, second)))

    return list(map(row, GOLD_STAKES))


def prizes_by_tie() -> list[Row]:
    return _prizes_by_tie(Ihaleli())


def gommeli_prizes_by_tie() -> list[Row]:
    return _prizes_by_tie(Gommeli())


def _prizes_by_tie(game: Game) -> list[Row]:
    """What each seat gets at the lowest stake, from the highest total down."""
    ties: dict[tuple[int, ...], Text] = {}
    for places, name in _TIES.items():
        ties.setdefault(places[: game.seats], name)
    stake = min(GOLD_STAKES)
    return [(name, *map(grouped, prizes(game, places, stake))) for places, name in ties.items()]


def _made_and_missed(game: Game, bid: int) -> Row:
    one_off = 1 if bid == NIL else bid - 1
    made, missed = (game.points(0, Tally((bid,), (n,), declarer=0)) for n in (bid, one_off))
    return call_name(bid), signed(made), signed(missed)
