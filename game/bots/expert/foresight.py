"""Playouts told card by card, so that the coach can say why a move is better."""

from collections.abc import Sequence

import numpy as np

from game.bots.appraisal import Future
from game.bots.expert.encoding import CARD_NUMBERS, move_number
from game.bots.expert.imagination import Imagination
from game.bots.expert.kernel.inference import Trail
from game.bots.expert.kernel.position import NO_BID, PLAYING, Integers, Position
from game.engine.cards import Suit
from game.engine.games import Game
from game.engine.moves import Move
from game.engine.views import DealView

WORLDS_OF_EACH_WALKER = 12

_CARDS = {number: card for card, number in CARD_NUMBERS.items()}
_SUITS = tuple(Suit)


def foresee(view: DealView, lines: Sequence[Sequence[Move]], seed: int) -> list[list[Future]]:
    imagination = Imagination(view, seed)
    worlds = imagination.likely_worlds(WORLDS_OF_EACH_WALKER)
    numbered = (np.array(list(map(move_number, line)), np.int64) for line in lines)
    return [
        [_future(view.game, *each) for each in imagination.futures(line, worlds)]
        for line in numbered
    ]


def _future(game: Game, trail: Trail, moves: Integers, end: Position) -> Future:
    is_card = trail["phase"] == PLAYING
    return Future(
        bids=tuple(None if bid == NO_BID else bid for bid in end.bids[: game.seats].tolist()),
        declarer=int(end.declarer) if end.auction else None,
        trump=_SUITS[end.trump],
        tricks_won=tuple(end.tricks_won[: game.seats].tolist()),
        cards=tuple(map(_CARDS.__getitem__, moves[is_card].tolist())),
        seats=tuple(trail["to_move"][is_card].tolist()),
    )
