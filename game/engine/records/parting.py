"""Where two lines of play of the same cards first differ."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from game.engine.games import Game
from game.engine.moves import Bury, Call, parse_move
from game.engine.records.record import DealRecord
from game.engine.seats import Seat


class Parting(NamedTuple):
    """In each line, the index of the first move that the other did not make."""

    first: int
    second: int


def parting(game: Game, first: DealRecord, second: DealRecord) -> Parting | None:
    """None if the deal went the same way in both."""
    for ours, theirs in zip(_steps(game, first), _steps(game, second), strict=False):
        if ours.keys() != theirs.keys():
            return Parting(
                min(index for move, index in ours.items() if move not in theirs),
                min(index for move, index in theirs.items() if move not in ours),
            )
    return None


def _steps(game: Game, deal: DealRecord) -> Iterator[dict[tuple[Seat, str], int]]:
    """Moves with their indexes. Sealed bids and buried cards are one step, in whatever order."""
    unordered = (Bury, Call) if game.bidding.sealed else (Bury,)

    def step(index: int) -> object:
        move = parse_move(deal.moves[index][1])
        return type(move) if isinstance(move, unordered) else index

    for _, indexes in groupby(range(len(deal.moves)), step):
        yield {deal.moves[index]: index for index in indexes}
