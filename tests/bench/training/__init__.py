"""Training. One network learns how ordinary players move, and one to beat them and itself."""

import numpy as np

from game.bots.expert.encoding import CARD_NUMBERS, opening
from game.bots.expert.kernel.choice import CHOICE
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.network import Network, Networks
from game.bots.expert.kernel.position import EXPERT, ORDINARY, PLACES, POSITION, Integers
from game.bots.expert.weights import file_name
from game.engine.games import Game, every_game
from tests.bench.training.descent import LEARNER, Learner
from tests.bench.training.examples import example
from tests.bench.training.imitation import learn_from_example
from tests.bench.training.practice import learn_from_deals

IMITATION_RATE = 1.0  # It falls evenly, so that the last examples leave no noise behind.
PRACTICE_RATE = 0.15
READINGS = 5  # of each example
BATCH = 100
OTHER_OPTIONS = 0.25  # the share of the deals that may have any of them
# The chance that another seat is an expert too. Half of the tables have nobody else.
COMPANIES = (0.6, 1.0)
# A network that goes on learning takes steps as small as if it had seen so many batches of the
# game itself. A rare row is held back too, or it would learn only the luck of its few deals.
EXPERIENCE, BATCHES_TO_GAUGE, LEAST_SQUARES = 500, 20, 1e6


class Training:
    """Of a game, and of the others that share its networks."""

    def __init__(self, game: Game, networks: Networks, rng: np.random.Generator) -> None:
        self._game, self._networks, self._rng = game, networks, rng
        self._kin = [each for each in every_game() if file_name(each) == file_name(game)]

    def imitate(self, deals: int) -> None:
        games = [self._any_game() for _ in range(deals)]
        examples = [(opening(game, first_seat=0), *example(game, self._rng)) for game in games]
        network = self._networks[ORDINARY]
        learner, position, choice = learner_of(network), blank(POSITION), blank(CHOICE)
        for done in range(READINGS):
            learner.rate = IMITATION_RATE * (1 - done / READINGS)
            for start, hands, moves in examples:
                learn_from_example(start, hands, moves, network, learner, position, choice)

    def gauge(self, learner: Learner) -> None:
        for _ in range(BATCHES_TO_GAUGE):
            self._play(self._game, BATCH, learner)  # The rate is 0: it only notes the errors.
        learner.squared_errors[:] *= EXPERIENCE / BATCHES_TO_GAUGE
        learner.squared_errors[:] += LEAST_SQUARES

    def practise(self, learner: Learner, deals: int) -> None:
        learner.rate = PRACTICE_RATE
        for done in range(0, deals, BATCH):
            self._play(self._any_game(), min(BATCH, deals - done), learner)

    def _play(self, game: Game, deals: int, learner: Learner) -> None:
        rng = self._rng
        start, hands = opening(game, first_seat=0), _shuffled(game, deals, rng)
        styles = _line_ups(game, deals, rng)
        positions, choices = (blank(POSITION), blank(POSITION)), (blank(CHOICE), blank(CHOICE))
        learn_from_deals(start, hands, styles, self._networks, learner, positions, choices, rng)

    def _any_game(self) -> Game:
        if self._rng.random() < OTHER_OPTIONS:
            return self._kin[self._rng.integers(len(self._kin))]
        return self._game


def learner_of(network: Network) -> Learner:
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
