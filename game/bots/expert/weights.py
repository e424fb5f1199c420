"""The trained networks on disk: a pair for each mode, and for its strict form."""

from functools import cache
from pathlib import Path

import numpy as np

from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.network import NETWORK, Network, Networks
from game.engine.games import MODES, Game

TRAINED = Path(__file__).with_name("trained")


def file_name(game: Game) -> str:
    """The other options are features of one network. Strict play is too different a game."""
    usual = MODES[game.mode]
    return f"{game.mode}{'' if game.play.following == usual.play.following else '-strict'}.npz"


def trained_networks(game: Game) -> Networks:
    return _shipped(file_name(game))


@cache
def _shipped(name: str) -> Networks:
    return load(TRAINED / name)


def load(path: Path) -> Networks:
    networks: tuple[Network, Network] = blank(NETWORK), blank(NETWORK)
    with np.load(path) as stored:
        for network, weights in zip(networks, stored["weights"], strict=True):
            network.weights[:] = weights
    return networks
