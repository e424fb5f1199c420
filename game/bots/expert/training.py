"""Training a network from nothing, by playing against itself."""

from collections.abc import Callable

import numpy as np

from game.bots.expert.encoding import CARD_NUMBERS, opening
from game.bots.expert.kernel.choice import CHOICE, NEURONS
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.features import SHARED_ROWS
from game.bots.expert.kernel.learning import LEARNER, Learner, learn_from_deals
from game.bots.expert.kernel.network import NETWORK, Network
from game.bots.expert.kernel.position import POSITION, Integers
from game.engine.cards import HAND_SIZE
from game.engine.games import Game
from game.engine.seats import SEATS

BATCH = 1000
FIRST_WEIGHTS = 0.05
FIRST_RATE = 0.1  # It falls evenly to nothing, so that the last deals leave no noise behind.


def train(game: Game, deals: int, seed: int, report: Callable[[int], object]) -> Network:
    """`report` is told the size of each batch of deals that is done."""
    rng = np.random.default_rng(seed)
    network: Network = blank(NETWORK)
    # The rows of a stance that a game never knows stay zero, and take no room on disk.
    network.weights[:SHARED_ROWS] = rng.normal(0, FIRST_WEIGHTS, (SHARED_ROWS, NEURONS))
    learner: Learner = blank(LEARNER)
    start = opening(game, first_seat=0)
    positions, choices = (blank(POSITION), blank(POSITION)), (blank(CHOICE), blank(CHOICE))
    for done in range(0, deals, BATCH):
        learner.rate = FIRST_RATE * (1 - done / deals)
        batch = _shuffled(min(BATCH, deals - done), rng)
        learn_from_deals(start, batch, network, learner, positions, choices, rng)
        report(len(batch))
    return network


def _shuffled(deals: int, rng: np.random.Generator) -> Integers:
    deck = np.array([1 << number for number in CARD_NUMBERS.values()])
    decks = rng.permuted(np.tile(deck, (deals, 1)), axis=1)
    hands: Integers = decks.reshape(deals, len(SEATS), HAND_SIZE).sum(axis=2)
    return hands
