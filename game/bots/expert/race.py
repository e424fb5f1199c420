"""The statistics of a search: moves are tried in the same worlds, and laggards drop out."""

import numpy as np

from game.bots.expert.kernel.position import Floats

CLEARLY_BEHIND = 2.0  # standard errors
NOT_WORTH_IT = 0.2  # points; a move that cannot hope to gain more drops out as well
# A few worlds may all miss a rare disaster. So every gap is doubted, as if one world more had
# turned out otherwise by this many points.
SURPRISE = 20.0


class Race:
    def __init__(self, ratings: Floats, prior_worlds: int) -> None:
        """The network's ratings of the moves count for as much as `prior_worlds` worlds."""
        self.running = np.arange(len(ratings))
        self.points = np.zeros(len(ratings))
        self._ratings = ratings
        self._prior_worlds = prior_worlds
        self._margins = np.empty((len(ratings), 0))  # a row for each move, a column for each world
        self._weights = np.empty(0)
        self._worlds_run = np.zeros(len(ratings), int)

    def add_lap(self, margins: Floats, weights: Floats) -> None:
        """`margins` has a row for each move that is still running."""
        lap = np.zeros((len(self.points), len(weights)))
        lap[self.running] = margins
        self._margins = np.hstack([self._margins, lap])
        self._weights = np.concatenate([self._weights, weights])
        self._worlds_run[self.running] = len(self._weights)

        shares = self._weights / self._weights.sum()
        worlds = 1 / (shares @ shares)  # as many equal worlds would say as much
        margins = self._margins[self.running]
        means = margins @ shares
        trust = worlds / (worlds + self._prior_worlds)
        ratings = self._ratings[self.running]
        points = trust * means + (1 - trust) * (ratings - ratings.mean() + means.mean())

        # Moves that have dropped out stay as far behind as they were.
        leader = points.argmax()
        self.points += points[leader] - self.points.max()
        self.points[self.running] = points

        # The luck of a world is much the same for all moves, so gaps are surer than means.
        variances = _variance_of_mean(margins - margins[leader], shares)
        doubts = np.sqrt(trust * variances + (SURPRISE / worlds) ** 2)
        may_gain = points + CLEARLY_BEHIND * doubts - points[leader] > NOT_WORTH_IT
        may_gain[leader] = True
        self.running = self.running[may_gain]

    def gap_error(self, move: int) -> float:
        """The standard error of a move's gap to the leader, over the worlds that it ran in."""
        run = slice(self._worlds_run[move])
        gaps = self._margins[move, run] - self._margins[self.points.argmax(), run]
        return float(
            np.sqrt(_variance_of_mean(gaps, self._weights[run] / self._weights[run].sum()))
        )


def _variance_of_mean(samples: Floats, shares: Floats) -> Floats:
    """Of each row."""
    deviations = samples - (samples @ shares)[..., np.newaxis]
    return deviations**2 @ shares**2
