"""What might be, and what might come of it, given one seat's view."""

from collections.abc import Iterator

import numpy as np

from game.bots.expert.aim import aim, caution
from game.bots.expert.encoding import CARD_NUMBERS, story, unknown_to
from game.bots.expert.kernel.choice import CHOICE, Choice
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.inference import Trail, retrace
from game.bots.expert.kernel.network import rate_moves
from game.bots.expert.kernel.playouts import try_moves
from game.bots.expert.kernel.position import EXPERT, POSITION, Floats, Integers, Position
from game.bots.expert.kernel.wandering import wander
from game.bots.expert.kernel.worlds import WORLD, Worlds, deal_worlds
from game.bots.expert.weights import trained_networks
from game.engine.cards import Cards
from game.engine.views import DealView

WALKERS = 16
# To forget where a walker began, and from one world to the next. Fewer hidden cards do not mean
# fewer steps: by then more moves must be explained, and most steps are refused.
FIRST_STEPS, STEPS = 100, 14
MOST_MOVES, NO_MOVE = 80, -1  # in a deal's log


class Imagination:
    """The kernel's side of one decision. It owns its scratch space, so threads share nothing."""

    def __init__(self, view: DealView, seed: int, effort: float = 1) -> None:
        self.effort = effort
        self._networks = trained_networks(view.game)
        self._rng = np.random.default_rng(seed % 2**64)
        self._position, self._history = story(view)
        self._position.caution[: view.game.seats] = caution(view)
        self._trail = np.empty(len(self._history), POSITION)
        retrace(self._position, self._history, self._trail)
        self._unknown = unknown_to(view, self._position)
        self._aim = aim(view)
        self._trial: Position = blank(POSITION)
        self._choice: Choice = blank(CHOICE)

        sensible = rate_moves(self._position, self._networks[EXPERT], self._choice)
        # The moves that differ, from the lowest number up, and what the network makes of them.
        self.moves = self._choice.moves[: self._choice.length].copy()
        self.ratings = self._choice.ratings[: self._choice.length].copy()
        self.sensible = np.flatnonzero(sensible >> self.moves & 1)  # as indices into them

        self.cards_to_play = view.game.seats * view.game.hand_size - len(view.plays)
        # A step replays the moves of two seats, but often stops short.
        self.cards_replayed_for_a_world = STEPS * len(self._history) // 3
        self._walkers = np.zeros(WALKERS, WORLD)

    def likely_worlds(self, each: int) -> Worlds:
        """So many from each walker, in turn. One walker's worlds are somewhat alike."""
        if not self._walkers["hands"].any():
            deal_worlds(self._position, self._unknown, self._walkers, self._rng)
            self._wander(1, round(FIRST_STEPS * self.effort**0.5))
        return self._wander(each, STEPS)

    def margins(self, moves: Integers, worlds: Worlds) -> Floats:
        """What each move (a row) leads to in each world (a column)."""
        return self._margins(self._position, moves, worlds)

    def margins_of_burial(self, cards: Cards, worlds: Worlds) -> Floats:
        """The last card is buried in each world, since a blind declarer then takes its kitty."""
        moves = np.array([CARD_NUMBERS[card] for card in cards], np.int64)
        margins: Floats = self._margins(self._after(moves[:-1]), moves[-1:], worlds)[0]
        return margins

    def futures(self, line: Integers, worlds: Worlds) -> Iterator[tuple[Trail, Integers, Position]]:
        """In each world, the deal from the last of these moves: its trail, moves and end."""
        logs = np.full((1, len(worlds), MOST_MOVES), NO_MOVE)
        self._margins(self._after(line[:-1]), line[-1:], worlds, logs)
        for log in logs[0]:
            moves, position = log[log != NO_MOVE], self._after(line[:-1])
            trail = np.empty(len(moves), POSITION)
            retrace(position, moves, trail)
            yield trail, moves, position

    def _after(self, moves: Integers) -> Position:
        position: Position = np.array([self._position], POSITION)[0]
        retrace(position, moves, np.empty(len(moves), POSITION))
        return position

    def _margins(
        self, position: Position, moves: Integers, worlds: Worlds, logs: Integers | None = None
    ) -> Floats:
        margins = np.empty((len(moves), len(worlds)))
        if logs is None:
            logs = np.empty((*margins.shape, 0), np.int64)
        scratch = self._trial, self._choice
        try_moves(position, moves, worlds, self._aim, self._networks, *scratch, margins, logs)
        return margins

    def _wander(self, each: int, steps: int) -> Worlds:
        seen = self._position, self._unknown, self._trail, self._history
        visited = np.empty(each * WALKERS, WORLD)
        wander(*seen, self._networks, self._choice, self._walkers, steps, visited, self._rng)
        return visited
