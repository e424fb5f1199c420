"""The statistics of a search: moves are tried in the same worlds, and laggards drop out."""

import numpy as np

from game.bots.expert.kernel.position import Floats

CLEARLY_BEHIND = 2.2  # standard errors
NOT_WORTH_IT = 0.1  # points; a move that cannot hope to gain more drops out as well
# A few worlds may all miss a rare disaster. So every gap is doubted, as if one world more had
# turned out otherwise by this many points.
SURPRISE = 30.0


class Race:
    def __init__(
        self, ratings: Floats, prior_worlds: int, walkers: int, surprise: float = SURPRISE
    ) -> None:
        """The network's ratings of the moves count for as much as `prior_worlds` worlds."""
        self.running = np.arange(len(ratings))
        self.points = np.zeros(len(ratings))
        self._ratings = ratings
        self._prior_worlds = prior_worlds
        self._walkers = walkers
        self._surprise = surprise
        self._margins = np.empty((len(ratings), 0))  # a row for each move, a column for each world
        self._worlds_run = np.zeros(len(ratings), int)

    def add_lap(self, margins: Floats) -> None:
        """`margins` has a row for each move that is still running, and the walkers take turns."""
        lap = np.zeros((len(self.points), margins.shape[1]))
        lap[self.running] = margins
        self._margins = np.hstack([self._margins, lap])
        self._worlds_run[self.running] = worlds = self._margins.shape[1]

        margins = self._margins[self.running]
        means = margins.mean(axis=1)
        trust = self._trust(worlds)
        ratings = self._ratings[self.running]
        points = trust * means + (1 - trust) * (ratings - ratings.mean() + means.mean())

        # Moves that have dropped out stay as far behind as they were.
        leader = points.argmax()
        self.points += points[leader] - self.points.max()
        self.points[self.running] = points

        # The luck of a world is much the same for all moves, so gaps are surer than means.
        variances = self._variances_of_means(margins - margins[leader])
        doubts = np.sqrt(trust * variances + (self._surprise / worlds) ** 2)
        may_gain = points + CLEARLY_BEHIND * doubts - points[leader] > NOT_WORTH_IT
        # The network can be far out on a rare hand, so it drops no move that the worlds favour.
        may_gain |= means - means[leader] - np.sqrt(variances) > NOT_WORTH_IT
        may_gain[leader] = True
        self.running = self.running[may_gain]

    def gap_error(self, move: int) -> float:
        """The standard error of a move's gap to the leader, over the worlds that it ran in."""
        worlds = int(self._worlds_run[move])
        gaps = self._margins[[move], :worlds] - self._margins[self.points.argmax(), :worlds]
        return float(self._trust(worlds) * np.sqrt(self._variances_of_means(gaps)[0]))

    def _trust(self, worlds: int) -> float:
        """The share of a move's points that comes from the worlds, and not from the network."""
        return worlds / (worlds + self._prior_worlds)

    def _variances_of_means(self, rows: Floats) -> Floats:
        """One walker's worlds are alike, so only the walkers count as independent samples."""
        by_walker = rows.reshape(len(rows), -1, self._walkers).mean(axis=1)
        variances: Floats = by_walker.var(axis=1, ddof=1) / self._walkers
        return variances
