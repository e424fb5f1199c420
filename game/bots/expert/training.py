"""Training from nothing. One network learns how ordinary players move, and one how to beat them."""

from collections.abc import Callable

import numpy as np

from game.bots.expert.encoding import CARD_NUMBERS, opening
from game.bots.expert.examples import example
from game.bots.expert.kernel.choice import CHOICE, NEURONS
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.descent import LEARNER, Learner
from game.bots.expert.kernel.features import SHARED_ROWS
from game.bots.expert.kernel.imitation import learn_from_example
from game.bots.expert.kernel.network import NETWORK, Network, Networks
from game.bots.expert.kernel.position import EXPERT, ORDINARY, POSITION, Integers
from game.bots.expert.kernel.practice import learn_from_deals
from game.bots.expert.kernel.worlds import EXPERT_SHARE
from game.engine.cards import HAND_SIZE
from game.engine.games import Game
from game.engine.seats import SEATS

FIRST_WEIGHTS = 0.05
# Both rates fall evenly, so that the last deals leave no noise behind.
IMITATION_RATE, PRACTICE_RATE = 0.3, 0.1
DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES, READINGS = 100, 10_000, 5
BATCH = 1000


def train(game: Game, deals: int, seed: int, report: Callable[[int], object]) -> Networks:
    """`report` is told the size of each batch of deals that is done."""
    rng = np.random.default_rng(seed)
    networks = _untrained(rng), _untrained(rng)
    _imitate(networks[ORDINARY], game, min(deals // DEALS_FOR_AN_EXAMPLE + 1, MOST_EXAMPLES), rng)
    _practise(networks, game, deals, rng, report)
    return networks


def _untrained(rng: np.random.Generator) -> Network:
    network: Network = blank(NETWORK)
    # The rows of a stance that a game never knows stay zero, and take no room on disk.
    network.weights[:SHARED_ROWS] = rng.normal(0, FIRST_WEIGHTS, (SHARED_ROWS, NEURONS))
    return network


def _imitate(network: Network, game: Game, deals: int, rng: np.random.Generator) -> None:
    examples = [example(game, rng) for _ in range(deals)]
    learner: Learner = blank(LEARNER)
    start, position, choice = opening(game, first_seat=0), blank(POSITION), blank(CHOICE)
    for done in range(READINGS):
        learner.rate = IMITATION_RATE * (1 - done / READINGS)
        for hands, moves in examples:
            learn_from_example(start, hands, moves, network, learner, position, choice)


def _practise(
    networks: Networks,
    game: Game,
    deals: int,
    rng: np.random.Generator,
    report: Callable[[int], object],
) -> None:
    learner: Learner = blank(LEARNER)
    start = opening(game, first_seat=0)
    positions, choices = (blank(POSITION), blank(POSITION)), (blank(CHOICE), blank(CHOICE))
    for done in range(0, deals, BATCH):
        learner.rate = PRACTICE_RATE * (1 - done / deals)
        size = min(BATCH, deals - done)
        hands, styles = _shuffled(size, rng), _line_ups(size, rng)
        learn_from_deals(start, hands, styles, networks, learner, positions, choices, rng)
        report(size)


def _shuffled(deals: int, rng: np.random.Generator) -> Integers:
    deck = np.array([1 << number for number in CARD_NUMBERS.values()])
    decks = rng.permuted(np.tile(deck, (deals, 1)), axis=1)
    hands: Integers = decks.reshape(deals, len(SEATS), HAND_SIZE).sum(axis=2)
    return hands


def _line_ups(deals: int, rng: np.random.Generator) -> Integers:
    """The expert takes each seat in turn, among such company as it expects at a table."""
    styles = np.where(rng.random((deals, len(SEATS))) < EXPERT_SHARE, EXPERT, ORDINARY)
    styles[np.arange(deals), np.arange(deals) % len(SEATS)] = EXPERT
    return styles
