"""Bots get a seat's view and give back a move, so they cannot see what a person could not."""

from enum import StrEnum

from game.bots import easy, medium
from game.bots.appraisal import Appraisal
from game.bots.expert.readiness import NotReadyError, is_ready, warm_up
from game.engine.moves import Move
from game.engine.views import DealView

__all__ = ["Appraisal", "Level", "NotReadyError", "appraise", "choose", "is_ready", "warm_up"]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    EXPERT = "expert"


def choose(view: DealView, level: Level, seed: int) -> Move:
    """A move for a seat that is to move. The same view and seed give the same move.

    The expert raises NotReadyError until `warm_up` has returned.
    """
    if level == Level.EASY:
        return easy.choose(view)
    if level == Level.MEDIUM:
        return medium.choose(view)
    _require_ready()
    from game.bots.expert import search  # Not at the top, or web processes would load Numba.

    return search.choose(view, seed)


def appraise(view: DealView, seed: int) -> list[Appraisal]:
    """Every legal move of a seat that is to move, best first. The same seed gives the same list.

    Raises NotReadyError until `warm_up` has returned.
    """
    _require_ready()
    from game.bots.expert import search

    return search.appraise(view, seed)


def _require_ready() -> None:
    if not is_ready():
        raise NotReadyError("the expert has not been warmed up")
