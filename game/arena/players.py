"""Who may take a seat: one of our levels, or an outside bot's file."""

from pathlib import Path

from game import bots
from game.arena.errors import ArenaError
from game.arena.outside import OutsideBot

Player = bots.Bot


def load_player(name: str, cache_dir: Path) -> Player:
    if name.endswith(".py"):
        return OutsideBot(Path(name))
    try:
        level = bots.Level(name)
        if level is bots.Level.EXPERT:
            bots.warm_up(cache_dir)
    except ValueError:
        levels = ", ".join(bots.Level)
        raise ArenaError(f"{name!r} is neither a level ({levels}) nor a .py file") from None
    except bots.NotReadyError as error:
        raise ArenaError(str(error)) from None
    return lambda view, seed: bots.choose(view, level, seed)
