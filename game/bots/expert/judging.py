"""Quick looks at a decision, for whoever has a whole match to judge."""

import hashlib
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from game.bots.appraisal import Shortfall
from game.bots.expert.encoding import move_number
from game.bots.expert.imagination import WALKERS, Imagination
from game.bots.expert.kernel.position import Integers
from game.bots.expert.search import BUDGET
from game.bots.expert.weights import TRAINED
from game.engine.moves import Move, parse_move
from game.engine.views import DealView


def glance(view: DealView) -> dict[Move, float]:
    imagination = Imagination(view, seed=0)
    moves = sorted(map(parse_move, view.legal), key=move_number)
    best = imagination.ratings[imagination.sensible].max()
    gaps = np.maximum(best - imagination.ratings[_standing_for(moves, imagination)], 0)
    return dict(sorted(zip(moves, gaps.tolist(), strict=True), key=lambda each: each[1]))


def compare(view: DealView, move: Move, other: Move, seed: int, effort: float) -> Shortfall:
    imagination = Imagination(view, seed, effort)
    cost = WALKERS * (2 * imagination.cards_to_play + imagination.cards_replayed_for_a_world)
    worlds = imagination.likely_worlds(max(1, round(effort * BUDGET[view.phase]) // cost))
    both = imagination.moves[_standing_for((move, other), imagination)]
    own, others = imagination.margins(both, worlds)
    by_walker = (others - own).reshape(-1, WALKERS).mean(axis=0)
    return Shortfall(float(by_walker.mean()), float(by_walker.std(ddof=1)) / math.sqrt(WALKERS))


def networks_digest() -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(TRAINED.glob("*.npz"))))).digest()


def _standing_for(moves: Sequence[Move], imagination: Imagination) -> Integers:
    """Indices into its moves, where the lowest card of a sequence stands for the rest."""
    return np.searchsorted(imagination.moves, list(map(move_number, moves)), side="right") - 1
