"""The parts of `measure_skill`. Matches are played once, and judged once by each judge."""

import pickle
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, pstdev
from typing import TypeVar

from game.bots import Bot
from game.engine.games import MODES, Game
from game.engine.match import DEFAULT_LENGTH, LENGTHS
from game.skill import judge
from game.skill.copying import Likeness
from game.skill.judge import Findings
from tests.bench.skill import league, likeness, tricks
from tests.bench.skill.league import Played
from tests.bench.skill.players import EASY, EXPERT, MEDIUM, QUICK, instinct, play, slipping

Kept = TypeVar("Kept")

PARTS = ("correlations", "rating", "par", "worse", "copies", "cpu")
DEALS_FOR_STRENGTH = 1200
MATCHES_FOR_A_WAY = 40
MATCHES_FOR_COPIES = 5


class Study:
    def __init__(self, folder: Path, guest: Bot | None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._guest = {"guest": guest} if guest else {}
        last = self._guest or {"expert, slips": slipping(EXPERT, 0.05)}
        self._field = QUICK | {"expert": EXPERT} | last

    def correlations(self) -> object:
        return {
            mode: league.correlations(game, self._margins(game), *self._judged_season(game))
            for mode, game in MODES.items()
        }

    def rating(self) -> object:
        """Matches show only the ratio of beta to a newcomer's doubt, so that doubt stays."""
        seasons = {game: self._season(game) for game in MODES.values()}
        return {
            f"beta {beta}": league.surprise(seasons, beta) for beta in (125, 175, 250, 350, 500)
        }

    def par(self) -> object:
        return {mode: self._par(game) for mode, game in MODES.items()}

    def worse(self) -> object:
        return {
            mode: {
                name: "{} ±{}".format(*tricks.figure(way, MATCHES_FOR_A_WAY))
                for name, way in tricks.ways(game)
            }
            for mode, game in MODES.items()
        }

    def copies(self) -> object:
        others = {"own habits": likeness.own_habits, "instinct": instinct, "medium": MEDIUM}
        players = {"expert": EXPERT} | others | self._guest
        found = defaultdict[str, list[Likeness]](list)
        for mode, game in MODES.items():
            examine = partial(likeness.examined, game, players, MATCHES_FOR_COPIES)
            for name, its in self._kept(f"copies {mode}", examine).items():
                found[name] += its
        return {name: likeness.alarms(its) for name, its in found.items()}

    def cpu(self) -> object:
        """Seconds for all the seats of a match, with par. Careless players take the most."""

        def seconds(game: Game, bot: Bot, length: int) -> float:
            record, _ = play(game, [bot] * game.seats, "cpu", length)
            began = time.process_time()
            judge.par(record)
            for seat in game.every_seat:
                judge.judge_seat(record, seat)
            return round(time.process_time() - began, 2)

        return {
            mode: {
                "usual": seconds(game, MEDIUM, DEFAULT_LENGTH),
                "careless": seconds(game, slipping(EASY, 1), DEFAULT_LENGTH),
                "longest": seconds(game, MEDIUM, max(LENGTHS)),
            }
            for mode, game in MODES.items()
        }

    def _par(self, game: Game) -> dict[str, float]:
        seats = [
            (name, match.totals[seat], par[seat])
            for matches in self._season(game)
            for match in matches
            for par in [judge.par(match.record)]
            for seat, name in enumerate(match.names)
        ]
        experts = [points - par for name, points, par in seats if name not in QUICK]
        return {
            "spread_of_points": round(pstdev(points for _, points, _ in seats)),
            "less_par": round(pstdev(points - par for _, points, par in seats)),
            "experts_over_par": round(fmean(experts)),
            "its_error": round(pstdev(experts) / len(experts) ** 0.5),
        }

    def _margins(self, game: Game) -> dict[str, list[float]]:
        measure = partial(league.margins, game, self._field, DEALS_FOR_STRENGTH)
        return self._kept(f"margins {game.mode}", measure)

    def _season(self, game: Game) -> list[list[Played]]:
        return self._kept(f"season {game.mode}", partial(league.season, game, self._field))

    def _judged_season(self, game: Game) -> tuple[list[list[Played]], list[dict[str, Findings]]]:
        rounds, name = self._season(game), f"findings {game.mode} {judge.name()}"
        return rounds, self._kept(name, partial(league.judged, rounds))

    def _kept(self, name: str, work: Callable[[], Kept]) -> Kept:
        path = self._folder / f"{name}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps(work()))
        kept: Kept = pickle.loads(path.read_bytes())
        return kept
