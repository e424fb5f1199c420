"""Playing many rounds, on all cores, and what they showed."""

import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, Self

from msgspec import UNSET, Struct, UnsetType

from game import bots
from game.arena import ArenaError
from game.arena.outside import OutsideBot
from game.arena.rounds import Format, Round, play_round

Z_95 = NormalDist().inv_cdf(0.975)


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


# What a contest showed.


class Report(Struct, frozen=True):
    deals: int
    margin: float
    ci95: float | None  # half the interval's width; a single deal has none
    contracts: int
    contracts_made: int
    decisions: int
    cpu_ms: float
    cpu_ms_max: float
    # In matches: the share that the candidate won, with a tie for first place split.
    matches_won: float | UnsetType = UNSET
    matches_won_ci95: float | UnsetType | None = UNSET

    @classmethod
    def of(cls, rounds: Iterable[Round], length: int | None) -> Self:
        margins: list[float] = []
        wins: list[float] = []
        contracts: list[bool] = []
        cpu_seconds: list[float] = []
        for outcomes in rounds:
            # The plays of a round share its cards, so they are one sample.
            margins.append(fmean(outcome.margin for outcome in outcomes))
            wins.append(fmean(outcome.win for outcome in outcomes))
            for outcome in outcomes:
                cpu_seconds += outcome.cpu_seconds
                contracts += outcome.contracts_made
        return cls(
            deals=len(margins) * (length or 1),
            margin=round(fmean(margins), 3) or 0.0,  # never -0.0
            ci95=_ci95(margins),
            contracts=len(contracts),
            contracts_made=sum(contracts),
            decisions=len(cpu_seconds),
            cpu_ms=round(1000 * fmean(cpu_seconds), 3),
            cpu_ms_max=round(1000 * max(cpu_seconds), 3),
            matches_won=round(fmean(wins), 3) if length else UNSET,
            matches_won_ci95=_ci95(wins) if length else UNSET,
        )

    def __str__(self) -> str:
        interval = "" if self.ci95 is None else f", ci95 ±{self.ci95:.2f}"
        lines = [
            f"deals      {self.deals}, each played from every seat",
            f"margin     {self.margin:+.2f} points a deal{interval}",
            f"contracts  {self.contracts_made} made of {self.contracts}",
            f"cpu_ms     {self.cpu_ms:.2f} a decision, at most {self.cpu_ms_max:.2f}",
        ]
        if self.matches_won is not UNSET:
            doubt = self.matches_won_ci95
            interval = f", ci95 ±{doubt:.1%}" if isinstance(doubt, float) else ""
            lines.append(f"matches    {self.matches_won:.1%} won{interval}")
        return "\n".join(lines)


def _ci95(samples: Sequence[float]) -> float | None:
    return round(Z_95 * stdev(samples) / len(samples) ** 0.5, 3) if len(samples) > 1 else None
