"""The games on offer. Tables, forms, records, ratings and bots all look them up here."""

import operator
from functools import reduce
from typing import TYPE_CHECKING

from game.engine.games.base import Game, Speed, Value
from game.engine.games.gommeli import Gommeli
from game.engine.games.ihaleli import Ihaleli
from game.engine.games.kozmaca import KozMaca

__all__ = [
    "GAMES",
    "MODES",
    "Game",
    "Gommeli",
    "Ihaleli",
    "KozMaca",
    "Speed",
    "Value",
    "every_game",
    "register",
]

GAMES: dict[str, type[Game]] = {}  # by variant
MODES: dict[str, Game] = {}  # each with its default rules

if TYPE_CHECKING:
    Registered = Game
else:

    def __getattr__(name: str) -> object:
        """`Registered` is the type of a stored game: to decode one, msgspec needs the union."""
        if name != "Registered":
            raise AttributeError(name)
        return reduce(operator.or_, GAMES.values())


def register(*games: type[Game]) -> None:
    """Before Django loads the apps, since forms and decoders are built from what is here."""
    for rules in games:
        GAMES[rules().variant] = rules
        usual = (game for game in rules.under_every_option() if not game.house_rules)
        MODES.update({game.mode: game for game in usual})


def every_game() -> list[Game]:
    return [game for rules in GAMES.values() for game in rules.under_every_option()]


register(Ihaleli, Gommeli, KozMaca)
