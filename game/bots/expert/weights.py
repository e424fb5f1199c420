"""The trained networks on disk: a pair for each way to play."""

from functools import cache
from pathlib import Path

import numpy as np

from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.network import NETWORK, Network, Networks
from game.engine.games import Game, KozMaca

TRAINED = Path(__file__).with_name("trained")
# Weights are stored as whole numbers of this. Floats add those up exactly, in any order.
STEP = 1 / 256


def file_name(game: Game) -> str:
    """Breaking trumps changes too little to need a network of its own."""
    options = ("strict", "partners") if isinstance(game, KozMaca) else ()
    return "-".join([game.variant, *(name for name in options if getattr(game, name))]) + ".npz"


@cache
def trained_networks(game: Game) -> Networks:
    return load(TRAINED / file_name(game))


def load(path: Path) -> Networks:
    networks: tuple[Network, Network] = blank(NETWORK), blank(NETWORK)
    with np.load(path) as stored:
        for network, weights in zip(networks, stored["weights"], strict=True):
            network.weights[:] = weights * STEP
    return networks


def save(networks: Networks, path: Path) -> None:
    weights = np.stack([network.weights for network in networks])
    with path.open("wb") as file:
        np.savez_compressed(file, weights=np.rint(weights / STEP).astype(np.int16))
