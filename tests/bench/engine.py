"""How long the engine takes to replay one whole deal from its record."""

import random
from functools import partial

from game import bots
from game.engine import shuffle
from game.engine.deal import Deal
from game.engine.games import MODES, Game
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.records.referee import replay
from game.engine.views import deal_view
from tests.bench.measuring import Figures, measure

DEALS = 500


def run() -> dict[str, Figures]:
    rng = random.Random(0)
    figures = {}
    for mode, game in MODES.items():
        records = [_played_by_bots(game, rng) for _ in range(DEALS)]
        figures[mode] = measure(partial(replay, record) for record in records)
    return figures


def _played_by_bots(game: Game, rng: random.Random) -> Record:
    dealt = shuffle.shuffled(game, rng.randbytes(shuffle.SECRET_BYTES).hex(), salts=())
    deal = Deal.begin(game, 0, dealt.hands, dealt.kitty)
    moves = []
    while deal.to_move:
        seat = deal.to_move[0]
        move = bots.choose(deal_view(deal, deal.chooser(seat)), bots.Level.MEDIUM, seed=0)
        deal = deal.apply(seat, move)
        moves.append((seat, str(move)))
    recorded = DealRecord(
        dealer=0, hands=dealt.hands, kitty=dealt.kitty or None, moves=tuple(moves)
    )
    return Record(format=FORMAT, variant=game.variant, options=game.options, deals=(recorded,))
