"""Playing many rounds, on all cores."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from game import bots
from game.arena import ArenaError
from game.arena.outside import OutsideBot
from game.arena.rounds import Format, Round, play_round


class Contest(NamedTuple):
    format: Format
    candidate: str  # a level, or the path of an outside bot
    opponent: str
    rounds: int
    seed: int
    cache_dir: Path


def play(contest: Contest) -> Iterator[Round]:
    """The rounds in order, whatever the number of cores. Raises ArenaError."""
    _players(contest)  # A bad name fails here and now, and the expert is compiled only once.
    return _rounds(contest)


def _rounds(contest: Contest) -> Iterator[Round]:
    # On Ctrl-C the workers end at once and in silence, even in a bot that hangs.
    pool = ProcessPoolExecutor(
        min(contest.rounds, os.cpu_count() or 1),
        initializer=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield from pool.map(partial(_play_round, contest), range(contest.rounds))
    except BrokenProcessPool:
        raise ArenaError("a process died while the bots were playing") from None
    finally:
        pool.shutdown(cancel_futures=True)


@cache
def _players(contest: Contest) -> tuple[bots.Bot, bots.Bot]:
    load = partial(load_player, cache_dir=contest.cache_dir)
    return load(contest.candidate), load(contest.opponent)


def _play_round(contest: Contest, number: int) -> Round:
    return play_round(contest.format, *_players(contest), contest.seed, number)


def load_player(name: str, cache_dir: Path) -> bots.Bot:
    """One of our levels, or an outside bot's file."""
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
