"""A contest of two bots: its rounds, which are played on all cores, and what they showed."""

import hashlib
import os
import random
import signal
import time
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
from game.bots import Bot
from game.engine import shuffle
from game.engine.games import Game
from game.engine.match import MatchState, Terms
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.seats import Seat, Side
from game.engine.views import deal_view

Z_95 = NormalDist().inv_cdf(0.975)


# A round: the same cards played again and again, with the candidate in each seat.


class Format(NamedTuple):
    game: Game
    pair: bool = False  # whether the candidate takes both seats of a side
    length: int | None = None  # of a match; None for deals by themselves, which have no score
    hide_score: bool = False  # from the opponent


class ArenaRecord(Record, frozen=True, kw_only=True):
    candidate: Seat  # of a pair, the first


class Outcome(NamedTuple):
    """One play of a round's cards, from the candidate's side."""

    record: ArenaRecord
    margin: float  # for each deal: its side's points less the mean of the other sides'
    win: float  # its share of first place
    contracts_made: list[bool]
    cpu_seconds: list[float]  # for each of its decisions


Round = tuple[Outcome, ...]


def play_round(form: Format, candidate: Bot, opponent: Bot, seed: int, number: int) -> Round:
    """The cards depend on the seed and the round's number alone, not on who plays them."""
    game, length = form.game, form.length or 1
    numbers = range(number * length, (number + 1) * length)
    line_ups = game.sides if form.pair else [(seat,) for seat in game.every_seat]
    return tuple(_Play(form, candidate, opponent, seats).run(seed, numbers) for seats in line_ups)


class _Play:
    def __init__(self, form: Format, candidate: Bot, opponent: Bot, seats: Side) -> None:
        self._form, self._game = form, form.game
        self._candidate, self._opponent, self._seats = candidate, opponent, seats
        self._cpu_seconds: list[float] = []

    def run(self, seed: int, numbers: range) -> Outcome:
        game, recorded = self._game, list[DealRecord]()
        salts = (shuffle.NO_SALT,) * game.seats
        secrets = [hashlib.sha256(f"cards {seed} {n}".encode()).hexdigest() for n in numbers]
        dealer = shuffle.first_dealer(secrets[0], salts)
        match: MatchState | None = None
        for number, secret in zip(numbers, secrets, strict=True):
            cards = shuffle.shuffled(game, secret, salts)
            terms = Terms(game, len(numbers))
            start = match.next_deal(*cards) if match else MatchState.begin(terms, dealer, *cards)
            try:
                match, moves = self._play_deal(start, random.Random(f"moves {seed} {number}"))
            except ArenaError as error:
                raise ArenaError(f"deal {number + 1}: {error}", error.view) from None
            recorded.append(
                DealRecord(
                    dealer=start.deal.dealer,
                    commitment=shuffle.commitment(secret),
                    secret=secret,
                    hands=start.deal.hands,
                    kitty=cards.kitty or None,
                    moves=tuple(moves),
                )
            )
        assert match is not None, "a round has a deal"
        return self._outcome(match, tuple(recorded))

    def _play_deal(
        self, match: MatchState, seeds: random.Random
    ) -> tuple[MatchState, list[tuple[Seat, str]]]:
        """Every play of a deal has the same seeds, so plays differ only where the players do."""
        moves, score = [], match.score if self._form.length else None
        while to_move := match.deal.to_move:
            due, seed = to_move[0], seeds.getrandbits(64)
            chooser = match.deal.chooser(due)
            if chooser in self._seats:
                view = deal_view(match.deal, chooser, score=score)
                began = time.process_time()
                move = self._candidate(view, seed)
                self._cpu_seconds.append(time.process_time() - began)
            else:
                told = None if self._form.hide_score else score
                move = self._opponent(deal_view(match.deal, chooser, score=told), seed)
            match = match.apply(due, move)
            moves.append((due, str(move)))
        return match, moves

    def _outcome(self, match: MatchState, deals: tuple[DealRecord, ...]) -> Outcome:
        game, seat = self._game, self._seats[0]
        own = match.totals[seat]
        others = [match.totals[side[0]] for side in game.sides if seat not in side]
        record = ArenaRecord(
            format=FORMAT,
            variant=game.variant,
            options=game.options,
            length=len(deals),
            bots=tuple(game.every_seat),
            salts=(shuffle.NO_SALT,) * game.seats,
            deals=deals,
            candidate=seat,
        )
        return Outcome(
            record,
            margin=(own - fmean(others)) / len(deals),
            win=(own >= max(others)) / (1 + others.count(own)),
            contracts_made=[
                row.points[bidder] > 0
                for row in match.sheet
                for bidder in self._seats
                if row.bids[bidder] is not None
            ],
            cpu_seconds=self._cpu_seconds,
        )


# Playing many rounds, on all cores.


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
