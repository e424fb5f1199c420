"""The statistics of a search: moves are tried in the same worlds, and laggards drop out."""

import numpy as np

from game.bots.expert.kernel.position import Floats

CLEARLY_BEHIND = 2.0  # standard errors
# A few worlds may all miss a rare disaster. So every gap is doubted, as if one world more had
# turned out otherwise by this many points.
SURPRISE = 20.0


class Race:
    def __init__(self, ratings: Floats, prior_worlds: int) -> None:
        """The network's ratings of the moves count for as much as `prior_worlds` worlds."""
        self.running = np.arange(len(ratings))
        self.points = np.zeros(len(ratings))
        self.errors = np.zeros(len(ratings))
        self._ratings = ratings
        self._prior_worlds = prior_worlds
        self._margins = np.empty((len(ratings), 0))  # a row for each move that is running
        self._weights = np.empty(0)

    def add_lap(self, margins: Floats, weights: Floats) -> None:
        self._margins = np.hstack([self._margins, margins])
        self._weights = np.concatenate([self._weights, weights])
        shares = self._weights / self._weights.sum()
        worlds = 1 / (shares @ shares)  # as many equal worlds would say as much
        means = self._margins @ shares
        trust = worlds / (worlds + self._prior_worlds)
        ratings = self._ratings[self.running]
        points = trust * means + (1 - trust) * (ratings - ratings.mean() + means.mean())

        # Moves that have dropped out stay as far behind as they were.
        leader = points.argmax()
        self.points += points[leader] - self.points.max()
        self.points[self.running] = points
        deviations = self._margins - means[:, np.newaxis]
        self.errors[self.running] = np.sqrt(deviations**2 @ shares**2)

        # The luck of a world is much the same for all moves, so gaps are surer than means.
        gap_variances = (deviations - deviations[leader]) ** 2 @ shares**2
        gap_errors = np.sqrt(trust * gap_variances + (SURPRISE / worlds) ** 2)
        close = points[leader] - points <= CLEARLY_BEHIND * gap_errors
        self.running, self._margins = self.running[close], self._margins[close]
