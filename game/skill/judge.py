"""A seat's match in sum: how well it chose, and what its cards were worth."""

import hashlib
import math
import operator
import zlib
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import msgspec

from game import bots
from game.engine.games import Game
from game.engine.records.record import Record
from game.engine.seats import BySeat, Seat
from game.matches.advice import LEAST_LOSS, NOISE
from game.skill import scale
from game.skill.costs import BIDDING, Cost, Sources, costs
from game.skill.scale import FITS, Fit, Loss, Losses

METHOD = 3  # Raise it when a change of the code gives other figures.


class Costliest(NamedTuple):
    """`deal` and `move` count from 0, as in the record."""

    deal: int
    move: int
    made: str
    better: str
    points: int


class Findings(NamedTuple):
    losses: Losses
    figure: float
    # The figure could lie anywhere between these, for all that the playouts can tell.
    at_least: float
    at_most: float
    costliest: Costliest | None


@cache
def name() -> str:
    """It changes with the expert's networks, and with each new fit."""
    digest = hashlib.sha256(bots.networks_digest() + scale.FITTED.read_bytes())
    return f"{METHOD}-{digest.hexdigest()[:8]}"


def can_judge(game: Game) -> bool:
    return game.mode in FITS


def judge_seat(record: Record, seat: Seat, sources: Sources | None = None) -> Findings:
    """The same record always gives the same findings. It needs `bots.warm_up`."""
    mode, found = record.terms.game.mode, costs(record, seat, sources)
    losses = losses_of(found, FITS[mode])
    noise = NOISE * math.hypot(*(cost.standard_error for cost in found))
    figure, at_least, at_most = (
        scale.figure_of_match(losses.total.plus(Loss(more)), mode) for more in (0, noise, -noise)
    )
    return Findings(losses, figure, at_least, at_most, _costliest(found))


def losses_of(found: Sequence[Cost], fit: Fit) -> Losses:
    sums = dict.fromkeys(Losses._fields, Loss())
    deals = len({cost.turn.deal_index for cost in found})
    undeclared = scale.DECLARING_DUE * fit.declaring * deals
    for cost in found:
        view = cost.turn.view
        assert view.seat is not None
        is_bidding = view.phase in BIDDING
        rates = fit.bidding if is_bidding else fit.play
        part = "avoided" if not cost.turn.is_own else "bidding" if is_bidding else "play"
        lost = cost.counted - rates.expert * cost.difficulty
        at_stake = (rates.easy - rates.expert) * cost.difficulty
        if view.game.blind:
            at_stake *= scale.AT_STAKE_IF_BLIND
        sums[part] = sums[part].plus(Loss(lost, at_stake))
        if not is_bidding and view.declarer in view.game.side_of(view.seat):
            undeclared -= at_stake
    sums["avoided"] = sums["avoided"].at_least(scale.LEAST_FOR_AVOIDING)
    sums["undeclared"] = Loss(scale.LEAST_FOR_UNDECLARED * undeclared, undeclared)
    return Losses(**sums)


def _costliest(found: Sequence[Cost]) -> Costliest | None:
    """Of the seat's own decisions that cost more than the noise can explain."""
    clear = (
        cost
        for cost in found
        if cost.turn.is_own and cost.points > max(NOISE * cost.standard_error, LEAST_LOSS)
    )
    if (worst := max(clear, key=lambda cost: cost.points, default=None)) is None:
        return None
    turn = worst.turn
    return Costliest(
        turn.deal_index, turn.move_index, str(turn.made), str(worst.better), round(worst.points)
    )


def par(record: Record, deals: int | None = None) -> BySeat[float]:
    """What the expert makes on average with each side's cards, in all deals or the first few."""
    game = record.terms.game
    totals = [0.0] * game.seats
    for deal in record.deals[:deals]:
        seed = zlib.crc32(msgspec.json.encode([sorted(hand) for hand in deal.hands]))
        points = bots.par(game, deal.dealer, deal.hands, deal.kitty or (), seed)
        totals = list(map(operator.add, totals, points))
    return tuple(totals)


def lead(game: Game, points: Sequence[float], seat: Seat) -> float:
    """Over the mean of the other sides. Of par it is 0 on average, whatever the options."""
    return points[seat] - fmean(points[side[0]] for side in game.sides if seat not in side)
