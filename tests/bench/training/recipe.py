"""How the shipped networks are made, in steps that are kept, so that a run can be resumed."""

import subprocess
import zlib
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.bots.expert import machine_code
from game.bots.expert.kernel.choice import NEURONS
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.features import ROWS, UNUSED
from game.bots.expert.kernel.network import NETWORK, STEP, Networks
from game.bots.expert.kernel.position import EXPERT
from game.bots.expert.weights import file_name
from game.engine.games import Game, Gommeli, Ihaleli, KozMaca
from tests.bench.training import Training, learner_of
from tests.bench.training.descent import Learner

RELEASE = "a8f9310"  # whose networks the training goes on from
DEALS = {
    Ihaleli(): 1_000_000,
    KozMaca(): 550_000,
    KozMaca(partners=True): 450_000,
    Ihaleli(partners=True): 450_000,
    Gommeli(): 350_000,
    KozMaca(strict=True): 50_000,
    KozMaca(strict=True, partners=True): 50_000,
}
DEALS_IN_A_STEP = 25_000
# For a start from nothing
FIRST_WEIGHTS = 0.05
DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES = 100, 10_000


class Course(NamedTuple):
    game: Game
    deals: int
    anew: bool = False  # from random weights, and not from the release's

    def run(self, steps_folder: Path, into: Path) -> Path:
        """Each step has a seed of its own, so it makes no difference where a run was stopped."""
        kept = steps_folder / f"{self._fingerprint()}-{file_name(self.game)}"
        networks, learner, done = _resume(kept) if kept.exists() else self._begin()
        while done < self.deals:
            step = range(done, min(done + DEALS_IN_A_STEP, self.deals))
            Training(self.game, networks, self._rng(step.stop)).practise(learner, step, self.deals)
            done = step.stop
            _keep(kept, networks, learner, done)
        path = into / file_name(self.game)
        np.savez_compressed(path, weights=_stacked(networks))
        return path

    def _begin(self) -> tuple[Networks, Learner, int]:
        rng = self._rng(0)
        networks = _networks(_random_weights(rng) if self.anew else _released(self.game))
        training, learner = Training(self.game, networks, rng), learner_of(networks[EXPERT])
        if self.anew:
            training.imitate(min(self.deals // DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES))
        else:
            training.gauge(learner)
        return networks, learner, 0

    def _rng(self, step: int) -> np.random.Generator:
        return np.random.default_rng([zlib.crc32(file_name(self.game).encode()), step])

    def _fingerprint(self) -> str:
        """Steps that other code took, or that led elsewhere, must not be gone on from."""
        code = machine_code.fingerprint(*machine_code.SOURCES, Path(__file__).parent)
        return f"{code}-{self.deals}-{'anew' if self.anew else RELEASE}"


def _released(game: Game) -> np.ndarray:
    command = ["git", "show", f"{RELEASE}:game/bots/expert/trained/{file_name(game)}"]
    shown = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True)
    if shown.returncode:
        raise FileNotFoundError(f"the training starts from {RELEASE}, which this checkout lacks")
    weights: np.ndarray = np.load(BytesIO(shown.stdout))["weights"]
    return weights


def _random_weights(rng: np.random.Generator) -> np.ndarray:
    weights = rng.normal(0, FIRST_WEIGHTS / STEP, (2, ROWS, NEURONS))
    weights[:, UNUSED] = 0
    return weights


def _networks(weights: np.ndarray) -> Networks:
    """The rows of newer features start at zero."""
    networks: Networks = blank(NETWORK), blank(NETWORK)
    for network, rows in zip(networks, weights, strict=True):
        network.weights[: len(rows)] = rows
    return networks


def _stacked(networks: Networks) -> np.ndarray:
    return np.stack([network.weights for network in networks])


def _keep(path: Path, networks: Networks, learner: Learner, done: int) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".draft.npz")
    exact, squares = learner.weights, learner.squared_errors
    np.savez(draft, weights=_stacked(networks), exact=exact, squares=squares, done=done)
    draft.replace(path)


def _resume(path: Path) -> tuple[Networks, Learner, int]:
    with np.load(path) as kept:
        networks = _networks(kept["weights"])
        learner = learner_of(networks[EXPERT])
        learner.weights[:], learner.squared_errors[:] = kept["exact"], kept["squares"]
        return networks, learner, int(kept["done"])
