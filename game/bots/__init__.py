"""Bots get a seat's view and give back a move, so they cannot see what a person could not."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from game.bots import easy, medium
from game.bots.appraisal import Appraisal, Future, Shortfall
from game.bots.expert.readiness import NotReadyError, is_ready, warm_up
from game.engine.cards import Cards
from game.engine.games import Game, Gommeli, Ihaleli, KozMaca
from game.engine.moves import Move, parse_move
from game.engine.seats import Seat
from game.engine.views import DealView

__all__ = [
    "Appraisal",
    "Bot",
    "Future",
    "Level",
    "NotReadyError",
    "Shortfall",
    "appraise",
    "can_appraise",
    "choose",
    "compare",
    "compare_burials",
    "foresee",
    "glance",
    "is_ready",
    "networks_digest",
    "par",
    "warm_up",
]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


Bot = Callable[[DealView, int], Move]  # from a view and a seed


def _expert(view: DealView, seed: int) -> Move:
    _require_ready()
    from game.bots.expert import search  # Not at the top, or web processes would load Numba.

    return search.choose(view, seed)


def _plain(view: DealView, seed: int) -> Move:
    """For a game without bots of its own. The first call is a pass, where there is one."""
    return parse_move(view.legal[0])


_BATAK: dict[Level, Bot] = {
    Level.EASY: lambda view, seed: easy.choose(view),
    Level.MEDIUM: lambda view, seed: medium.choose(view),
    Level.EXPERT: _expert,
}
BOTS: dict[type[Game], dict[Level, Bot]] = {Ihaleli: _BATAK, Gommeli: _BATAK, KozMaca: _BATAK}


def choose(view: DealView, level: Level, seed: int) -> Move:
    """A move for a seat that has one to choose. The same view and seed give the same move.

    The expert raises NotReadyError until `warm_up` has returned.
    """
    return BOTS.get(type(view.game), {}).get(level, _plain)(view, seed)


def can_appraise(game: Game) -> bool:
    return BOTS.get(type(game), {}).get(Level.EXPERT) is _expert


def appraise(view: DealView, seed: int, effort: float | None = None) -> list[Appraisal]:
    """Every legal move, best first, or none in a game that the expert does not know.

    An `effort` of 1 takes about 7 ms, and one of 0.1 about 2 ms. Without one, it
    searches as at a table. The same seed gives the same list. Raises NotReadyError until `warm_up`
    has returned.
    """
    if not can_appraise(view.game):
        return []
    _require_ready()
    from game.bots.expert import search

    return search.appraise(view, seed, effort)


def glance(view: DealView) -> dict[Move, float]:
    """The points by which the network, without a search, puts each move behind its favourite.

    The favourite comes first. Cards that are as good as each other have the very same figure.
    """
    _require_ready()
    from game.bots.expert import judging

    return judging.glance(view)


def compare(view: DealView, move: Move, other: Move, seed: int, effort: float) -> Shortfall:
    """How far a move falls behind another, in the same worlds."""
    _require_ready()
    from game.bots.expert import judging

    return judging.compare(view, move, other, seed, effort)


def compare_burials(
    view: DealView, burials: Sequence[Cards], seed: int, effort: float = 1
) -> list[Shortfall]:
    """How far each falls behind the first. Each is all the cards that are still to be buried."""
    _require_ready()
    from game.bots.expert import search

    return search.compare_burials(view, burials, seed, effort)


def foresee(view: DealView, lines: Sequence[Sequence[Move]], seed: int) -> list[list[Future]]:
    """What follows each line of moves, all in the same worlds. A line may hold others' calls."""
    _require_ready()
    from game.bots.expert import foresight

    return foresight.foresee(view, lines, seed)


def par(
    game: Game, dealer: Seat, hands: Sequence[Cards], kitty: Cards, seed: int
) -> tuple[float, ...]:
    """For each seat, the points that its side makes on average if the expert holds its cards."""
    _require_ready()
    from game.bots.expert import par

    return par.par(game, dealer, hands, kitty, seed)


def networks_digest() -> bytes:
    _require_ready()
    from game.bots.expert import judging

    return judging.networks_digest()


def _require_ready() -> None:
    if not is_ready():
        raise NotReadyError("the expert has not been warmed up")
