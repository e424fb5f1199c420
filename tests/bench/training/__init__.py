"""Training. One network learns how ordinary players move, and one to beat them and itself."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.bots.expert.encoding import CARD_NUMBERS, opening
from game.bots.expert.kernel.choice import CHOICE, NEURONS
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.features import SHARED_ROWS, UNUSED
from game.bots.expert.kernel.network import NETWORK, STEP, Network, Networks
from game.bots.expert.kernel.position import EXPERT, ORDINARY, PLACES, POSITION, Integers
from game.bots.expert.weights import file_name
from game.engine.games import Game, every_game
from tests.bench.training.descent import LEARNER, Learner
from tests.bench.training.examples import example
from tests.bench.training.imitation import learn_from_example
from tests.bench.training.practice import learn_from_deals

FIRST_WEIGHTS = 0.05
# Both rates fall evenly, so that the last deals leave no noise behind.
IMITATION_RATE, PRACTICE_RATE = 0.3, 0.1
DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES, READINGS = 100, 10_000, 5
BATCH = 100
# The chance that another seat is an expert too: at some tables few are, and at the rest nearly all.
COMPANIES = (0.15, 0.9)
# A network that goes on learning takes steps as small as if it had seen so many batches of the
# game itself. Rows that only other options use stay quick to learn.
EXPERIENCE, BATCHES_TO_GAUGE = 4000, 20


def untrained(seed: int) -> Networks:
    rng = np.random.default_rng(seed)
    networks: Networks = blank(NETWORK), blank(NETWORK)
    for network in networks:
        # The rows of a stance that a game never knows stay zero, and take no room on disk.
        network.weights[:SHARED_ROWS] = rng.normal(0, FIRST_WEIGHTS / STEP, (SHARED_ROWS, NEURONS))
        network.weights[UNUSED] = 0
    return networks


def save(networks: Networks, path: Path) -> None:
    weights = np.stack([network.weights for network in networks])
    with path.open("wb") as file:
        np.savez_compressed(file, weights=weights)


class Training:
    """Of a game, and of the others that share its networks, which get half of the deals."""

    def __init__(self, game: Game, networks: Networks, seed: int) -> None:
        self._networks = networks
        self._rng = np.random.default_rng(seed)
        kin = [each for each in every_game() if file_name(each) == file_name(game)]
        self._game = game
        self._games = kin + [game] * len(kin)

    def imitate(self, deals: int) -> None:
        games = [self._any_game() for _ in range(min(deals // DEALS_FOR_AN_EXAMPLE, MOST_EXAMPLES))]
        examples = [(opening(game, first_seat=0), *example(game, self._rng)) for game in games]
        network = self._networks[ORDINARY]
        learner, position, choice = _learner(network), blank(POSITION), blank(CHOICE)
        for done in range(READINGS):
            learner.rate = IMITATION_RATE * (1 - done / READINGS)
            for start, hands, moves in examples:
                learn_from_example(start, hands, moves, network, learner, position, choice)

    def practise(self, deals: int, report: Callable[[int], object], *, experienced: bool) -> None:
        """`report` is told the size of each batch of deals that is done."""
        learner = _learner(self._networks[EXPERT])
        if experienced:
            for _ in range(BATCHES_TO_GAUGE):
                self._play(self._game, BATCH, learner)  # The rate is 0: it only notes the errors.
            learner.squared_errors[:] *= EXPERIENCE / BATCHES_TO_GAUGE
        for done in range(0, deals, BATCH):
            learner.rate = PRACTICE_RATE * (1 - done / deals)
            self._play(self._any_game(), size := min(BATCH, deals - done), learner)
            report(size)

    def _play(self, game: Game, deals: int, learner: Learner) -> None:
        rng = self._rng
        start, hands = opening(game, first_seat=0), _shuffled(game, deals, rng)
        styles = _line_ups(game, deals, rng)
        positions, choices = (blank(POSITION), blank(POSITION)), (blank(CHOICE), blank(CHOICE))
        learn_from_deals(start, hands, styles, self._networks, learner, positions, choices, rng)

    def _any_game(self) -> Game:
        return self._games[self._rng.integers(len(self._games))]


def _learner(network: Network) -> Learner:
    learner: Learner = blank(LEARNER)
    learner.weights[:] = network.weights
    return learner


def _shuffled(game: Game, deals: int, rng: np.random.Generator) -> Integers:
    deck = np.array([1 << number for number in CARD_NUMBERS.values()])
    decks = rng.permuted(np.tile(deck, (deals, 1)), axis=1)
    hands: Integers = np.add.reduceat(decks, np.arange(PLACES) * game.hand_size, axis=1)
    return hands


def _line_ups(game: Game, deals: int, rng: np.random.Generator) -> Integers:
    """The expert takes each seat in turn."""
    is_expert = rng.random((deals, PLACES)) < rng.choice(COMPANIES, (deals, 1))
    is_expert[np.arange(deals), np.arange(deals) % game.seats] = True
    return np.where(is_expert, EXPERT, ORDINARY)
