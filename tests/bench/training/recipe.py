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
    Ihaleli(): 5_000_000,
    Gommeli(): 1_200_000,
    KozMaca(): 900_000,
    KozMaca(partners=True): 700_000,
    Ihaleli(partners=True): 700_000,
    KozMaca(strict=True): 200_000,
    KozMaca(strict=True, partners=True): 200_000,
}
DEALS_IN_A_STEP = 25_000
FIRST_WEIGHTS = 0.06  # of a new neuron
DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES = 100, 10_000  # for a start from nothing


class Progress(NamedTuple):
    networks: Networks
    learner: Learner
    # Of the expert's weights after each step, the later ones counting more. It has less of the
    # cards' luck in it than any one of them, so this is what is shipped.
    mean: np.ndarray
    steps: int


class Course(NamedTuple):
    game: Game
    deals: int
    anew: bool = False  # from random weights, and not from the release's

    def run(self, steps_folder: Path, into: Path) -> Path:
        """Each step has a seed of its own, so it makes no difference where a run was stopped."""
        kept = steps_folder / f"{self._fingerprint()}-{file_name(self.game)}"
        networks, learner, mean, steps = _resume(kept) if kept.exists() else self._begin()
        for done in range(steps * DEALS_IN_A_STEP, self.deals, DEALS_IN_A_STEP):
            steps += 1
            training = Training(self.game, networks, self._rng(steps))
            training.practise(learner, min(DEALS_IN_A_STEP, self.deals - done))
            mean += (learner.weights - mean) * (2 / (steps + 1))
            _keep(kept, Progress(networks, learner, mean, steps))
        networks[EXPERT].weights[:] = np.rint(mean)
        path = into / file_name(self.game)
        np.savez_compressed(path, weights=_stacked(networks))
        return path

    def _begin(self) -> Progress:
        rng = self._rng(0)
        weights = _random_weights(rng) if self.anew else _widened(_released(self.game), rng)
        networks = _networks(weights)
        training, learner = Training(self.game, networks, rng), learner_of(networks[EXPERT])
        if self.anew:
            training.imitate(min(self.deals // DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES))
        else:
            training.gauge(learner)
        return Progress(networks, learner, learner.weights.copy(), steps=0)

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


def _widened(released: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """It rates as before: newer rows are zero, and newer neurons come in twins that cancel out."""
    _, rows, neurons = released.shape
    weights = np.zeros((2, ROWS, NEURONS))
    weights[:, :rows, :neurons] = released
    used = weights[EXPERT].any(axis=1)
    twins = _random_weights(rng)[EXPERT, used, neurons::2]
    weights[EXPERT, used, neurons:] = twins.repeat(2, axis=1)
    return weights


def _networks(weights: np.ndarray) -> Networks:
    networks: Networks = blank(NETWORK), blank(NETWORK)
    for network, its in zip(networks, weights, strict=True):
        network.weights[:] = its
    return networks


def _stacked(networks: Networks) -> np.ndarray:
    return np.stack([network.weights for network in networks])


def _keep(path: Path, progress: Progress) -> None:
    """Whole or not at all."""
    networks, learner, mean, steps = progress
    draft = path.with_suffix(".draft.npz")
    exact, squares = learner.weights, learner.squared_errors
    np.savez(
        draft, weights=_stacked(networks), exact=exact, squares=squares, mean=mean, steps=steps
    )
    draft.replace(path)


def _resume(path: Path) -> Progress:
    with np.load(path) as kept:
        networks = _networks(kept["weights"])
        learner = learner_of(networks[EXPERT])
        learner.weights[:], learner.squared_errors[:] = kept["exact"], kept["squares"]
        return Progress(networks, learner, kept["mean"], int(kept["steps"]))
