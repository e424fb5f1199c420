"""How long the engine takes to replay one whole deal from its record."""

import random
from functools import partial

from msgspec.structs import asdict

from batak_site.bench.timing import Figures, measure
from game import bots
from game.engine import shuffle
from game.engine.deal import Deal
from game.engine.games import Game, Ihaleli, KozMaca
from game.engine.records.record import FORMAT, DealRecord, Record
from game.engine.records.referee import replay
from game.engine.views import deal_view

DEALS = 500


def run() -> dict[str, Figures]:
    rng = random.Random(0)
    figures = {}
    for game in (Ihaleli(), KozMaca()):
        records = [_played_by_bots(game, rng) for _ in range(DEALS)]
        figures[game.variant] = measure(partial(replay, record) for record in records)
    return figures


def _played_by_bots(game: Game, rng: random.Random) -> Record:
    hands = shuffle.shuffled(game, rng.randbytes(shuffle.SECRET_BYTES).hex(), salts=()).hands
    deal = Deal.begin(game, 0, hands)
    moves = []
    while deal.to_move:
        seat = deal.to_move[0]
        move = bots.choose(deal_view(deal, seat), bots.Level.MEDIUM, seed=0)
        deal = deal.apply(seat, move)
        moves.append((seat, str(move)))
    recorded = DealRecord(dealer=0, hands=hands, moves=tuple(moves))
    return Record(format=FORMAT, variant=game.variant, options=asdict(game), deals=(recorded,))
