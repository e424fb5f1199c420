"""What the expert would have done, from what one seat could see. Hints and reviews share it."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game import bots
from game.engine.live.recording import Result
from game.engine.live.transitions import Source
from game.engine.moves import Move, parse_move
from game.engine.records.positions import positions
from game.engine.seats import Seat
from game.engine.views import DealView, deal_view

SECOND_OPINIONS = 3
NOISE = 2.5  # standard errors
LEAST_LOSS = 2  # points; a fifth of a trick


class Decision(NamedTuple):
    deal_index: int
    move_index: int
    view: DealView
    move: Move


class Mistake(NamedTuple):
    better: str
    loss: float  # expected points
    for_match: bool = False
    costs: Mapping[str, float] = {}  # of every legal move; an older review has none


def decisions(result: Result, seat: Seat) -> Iterator[Decision]:
    """The moves that the member chose, for either hand, where there was a choice."""
    record = result.record
    if not bots.can_appraise(record.terms.game):
        return
    own = {(seat, Source.MEMBER.value), (record.terms.game.opposite(seat), Source.PARTNER.value)}
    for deal_index, stages in enumerate(positions(record)):
        for index, (mover, text) in enumerate(record.deals[deal_index].moves):
            if (mover, result.sources[deal_index][index]) in own:
                deal, score = stages[index].deal, stages[index].score
                view = deal_view(deal, seat, score=score, handed_over=seat == deal.open_seat)
                if text in view.legal and len(view.legal) > 1:
                    yield Decision(deal_index, index, view, parse_move(text))


def best_move(view: DealView) -> Move:
    return bots.appraise(view, _seed(view, 0))[0].move


def is_for_match(view: DealView, advised: Move) -> bool:
    """Whether the score is the reason: for this deal's points, another move is clearly better."""
    if view.score is None or len(view.legal) == 1:
        return False
    for_points = bots.appraise(replace(view, score=None), _seed(view, 0))
    _, points, error = next(each for each in for_points if each.move == advised)
    return for_points[0].points - points > max(NOISE * error, LEAST_LOSS)


def mistake(decision: Decision) -> Mistake | None:
    """None if the expert's move is no better than the search's noise can explain."""
    view, better = decision.view, best_move(decision.view)
    if better == decision.move:
        return None
    # The search that picked the better move picked its luck too, so fresh ones measure the gap.
    opinions = [
        {each.move: each for each in bots.appraise(view, _seed(view, opinion))}
        for opinion in range(1, SECOND_OPINIONS + 1)
    ]
    costs = {str(move): _cost(opinions, move, better) for move in opinions[0]}
    if not (loss := costs[str(decision.move)]):
        return None
    return Mistake(str(better), loss, is_for_match(view, better), costs)


def _cost(opinions: Sequence[Mapping[Move, bots.Appraisal]], move: Move, better: Move) -> float:
    """Nothing, where the gap is within the noise."""
    pairs = [(opinion[better], opinion[move]) for opinion in opinions]
    loss = fmean(advised.points - made.points for advised, made in pairs)
    error = math.hypot(*(each.standard_error for pair in pairs for each in pair)) / len(pairs)
    return round(loss, 1) if loss > max(NOISE * error, LEAST_LOSS) else 0


def _seed(view: DealView, opinion: int) -> int:
    """From what the seat knows and nothing else, so a hint and a review of it agree."""
    known = msgspec.json.encode((view.hand, view.calls, view.plays, opinion))
    return int.from_bytes(hashlib.blake2b(known, digest_size=8).digest())
