"""What might be, and what might come of it, given one seat's view."""

import numpy as np

from game.bots.expert.encoding import story
from game.bots.expert.kernel.choice import CHOICE, Choice
from game.bots.expert.kernel.compiler import blank
from game.bots.expert.kernel.inference import weigh_worlds
from game.bots.expert.kernel.network import rate_moves
from game.bots.expert.kernel.playouts import try_moves
from game.bots.expert.kernel.position import POSITION, SEATS, Floats, Integers, Position
from game.bots.expert.kernel.rules import make_moves
from game.bots.expert.kernel.worlds import deal_worlds
from game.bots.expert.weights import trained_network
from game.engine.bidding import NIL
from game.engine.cards import DECK
from game.engine.deal import Phase
from game.engine.views import DealView

# In a playout three seats gang up on a nil, and it is defended without a search. At a table it
# fares better, by about so many points.
NIL_OPTIMISM = 24


class Imagination:
    """The kernel's side of one decision. It owns its scratch space, so threads share nothing."""

    def __init__(self, view: DealView, seed: int) -> None:
        self._network = trained_network(view.game)
        self._rng = np.random.default_rng(seed % 2**64)
        self._start, self._history = story(view)
        self._position: Position = story(view)[0]
        make_moves(self._position, self._history)
        self._trial: Position = blank(POSITION)
        self._choice: Choice = blank(CHOICE)
        self._hidden_cards = len(DECK) - len(view.plays) - len(view.hand)

        self.moves_made = len(self._history)
        self.cards_to_play = len(DECK) - len(view.plays)
        rate_moves(self._position, self._network, self._choice)
        # The moves that differ, from the lowest number up, and what the network makes of them.
        self.moves = self._choice.moves[: self._choice.length].copy()
        self._is_bidding = view.phase is Phase.BID
        self.ratings = self._choice.ratings[: self._choice.length] + self._optimism(self.moves)

    def likely_worlds(self, wanted: int, out_of: int) -> tuple[Integers, Floats]:
        """Worlds that fit all that was seen, and their weights.

        Priority sampling keeps mostly the likely ones, and reweighs them so that no bias is left.
        """
        worlds, weights = np.empty((out_of, SEATS), np.int64), np.empty(out_of)
        deal_worlds(self._position, self._rng.random((out_of, self._hidden_cards)), worlds, weights)
        weigh_worlds(
            self._start,
            self._history,
            self._position,
            worlds,
            self._network,
            self._trial,
            self._choice,
            weights,
        )
        priorities = weights / (1 - self._rng.random(out_of))
        ranked = np.argsort(-priorities)
        kept, threshold = ranked[:wanted], priorities[ranked[wanted]]
        return worlds[kept], np.maximum(weights[kept], threshold)

    def margins(self, moves: Integers, worlds: Integers) -> Floats:
        """What each move (a row) leads to in each world (a column)."""
        margins = np.empty((len(moves), len(worlds)))
        try_moves(self._position, moves, worlds, self._network, self._trial, self._choice, margins)
        return margins + self._optimism(moves)[:, np.newaxis]

    def _optimism(self, moves: Integers) -> Floats:
        return np.where(self._is_bidding & (moves == NIL), NIL_OPTIMISM, 0.0)
