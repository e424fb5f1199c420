"""Whether a seat lost a match on purpose, as far as the expert can tell.

A beginner loses as many points as a careful cheat, so the points prove nothing. But a beginner
does not bid far beyond any hope, and their cards are no worse than if they were picked by chance.
"""

import math
import random
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from msgspec.structs import replace

from game import bots
from game.engine.bidding import NIL
from game.engine.cards import of_suit, rank_of, suit_of
from game.engine.live.recording import Result
from game.engine.live.transitions import Source
from game.engine.moves import Call, Play, parse_move
from game.engine.seats import Seat
from game.engine.views import DealView
from game.farming.models import Thrown, Way
from game.matches import advice
from game.matches.advice import Burial, Choice, Decision

WILD_BY = 3  # tricks above both the lowest bid on offer and the expert's
WILD_IN_ALL = 5  # such tricks in a match
WILD_LOSS = 60  # points, by one of those bids
# In standard deviations, by which a seat's cards are worse than chance.
PLAINLY_SOUND, SUSPECT, PLAINLY_THROWN = -1.5, 1.0, 3.0
MOST_DEALS = 5
LOWEST_CARDS = 15  # with never a higher one, to show that a seat did not try
MOVES_KEPT = 3
BURIALS_BY_CHANCE = 14  # which stand for the thousands that a declarer could make


class Finding(NamedTuple):
    way: Way | None  # None for a seat that tried
    moves: Sequence[Thrown] = ()
    against_chance: float | None = None


def examine(result: Result, seat: Seat) -> Finding:
    """It takes up to a second of CPU, and the same match always gives the same answer."""
    decisions = list(advice.decisions(result, seat))
    if wild := _wild_bids(decisions):
        return Finding(Way.BIDS, _costliest(wild))
    if seat in result.standings.forfeits:
        return Finding(Way.LEFT)
    sources = result.sources_of(seat)
    if sources.count(Source.CLOCK) > sources.count(Source.MEMBER):
        return Finding(Way.IDLE)
    cards = [each for each in decisions if not isinstance(each.move, Call)]
    finding = _examine_cards(cards, _worst_deals(result, seat))
    return finding._replace(way=Way.LOWEST) if _never_tried(decisions) else finding


def _wild_bids(decisions: Sequence[Decision]) -> list[Thrown]:
    """None for one bold bid, nor for gambles that cost little since the match was lost anyway."""
    wild, too_many = [], 0
    for decision in (each for each in decisions if isinstance(each.move, Call)):
        bid, lowest = _tricks(decision.move), _lowest_bid(decision.view)
        is_nil = decision.move == Call(NIL)
        if is_nil or bid >= lowest + WILD_BY:
            thrown = _thrown(decision, _losses(decision))
            advised = _tricks(parse_move(thrown.better))
            if (off_by := advised if is_nil else bid - max(lowest, advised)) >= WILD_BY:
                wild.append(thrown)
                too_many += off_by
    is_plain = too_many >= WILD_IN_ALL and any(each.loss >= WILD_LOSS for each in wild)
    return wild if is_plain else []


def _lowest_bid(view: DealView) -> int:
    return min(filter(None, (_tricks(parse_move(text)) for text in view.legal)), default=0)


def _tricks(move: Choice) -> int:
    assert isinstance(move, Call)
    return move.bid or 0


def _examine_cards(decisions: Sequence[Decision], deals: Sequence[int]) -> Finding:
    """Each choice that mattered weighs the same, so that no one blunder decides."""
    scores, costly, against_chance = [], [], 0.0
    for deal in deals:
        for decision in (each for each in decisions if each.deal_index == deal):
            losses = _losses(decision._replace(view=replace(decision.view, score=None)))
            if max(losses.values()) > advice.LEAST_LOSS:
                excess = losses[decision.move] - fmean(losses.values())
                scores.append(excess / pstdev(losses.values()))
                costly.append(_thrown(decision, losses))
        against_chance = sum(scores) / math.sqrt(len(scores) or 1)
        if not PLAINLY_SOUND < against_chance < PLAINLY_THROWN:
            break
    way = Way.CARDS if against_chance >= SUSPECT else None
    return Finding(way, _costliest(costly), against_chance)


def _never_tried(decisions: Sequence[Decision]) -> bool:
    """No bid above the lowest, and always a suit's lowest card. That is not worse than chance."""
    lowest_cards = 0
    for _, _, view, move in decisions:
        if isinstance(move, Call) and _tricks(move) > _lowest_bid(view):
            return False
        if isinstance(move, Play):
            legal = [each.card for each in map(parse_move, view.legal) if isinstance(each, Play)]
            ranks = list(map(rank_of, of_suit(tuple(legal), suit_of(move.card))))
            if rank_of(move.card) > min(ranks):
                return False
            lowest_cards += len(ranks) > 1
    return lowest_cards >= LOWEST_CARDS


def _losses(decision: Decision) -> dict[Choice, float]:
    """What each choice gives away, best first."""
    if isinstance(decision.move, Burial):
        return _losses_of_burials(decision.view, decision.move)
    appraisals = bots.appraise(decision.view, seed=0, effort=advice.EFFORT)
    return {each.move: appraisals[0].points - each.points for each in appraisals}


def _losses_of_burials(view: DealView, made: Burial) -> dict[Choice, float]:
    """The cards that the seat left to the clock are taken to be the expert's."""
    rng, advised = random.Random(0), advice.completed(view, Burial(()))
    by_chance = [Burial.of(rng.sample(view.hand, view.to_bury)) for _ in range(BURIALS_BY_CHANCE)]
    whole = {each: each for each in (advised, *by_chance)} | {made: advice.completed(view, made)}
    shortfalls = bots.compare_burials(view, [each.cards for each in whole.values()], seed=0)
    return {each: max(0, gap.points) for each, gap in zip(whole, shortfalls, strict=True)}


def _thrown(decision: Decision, losses: dict[Choice, float]) -> Thrown:
    made, better = decision.move, next(iter(losses))
    return Thrown(
        decision.deal_index, decision.move_index, str(made), str(better), round(losses[made])
    )


def _costliest(moves: Sequence[Thrown]) -> list[Thrown]:
    clear = (each for each in moves if each.loss > advice.LEAST_LOSS)
    return sorted(sorted(clear, key=lambda each: -each.loss)[:MOVES_KEPT])


def _worst_deals(result: Result, seat: Seat) -> list[int]:
    margins = [row.points[seat] - fmean(row.points) for row in result.sheet]
    return sorted(range(len(margins)), key=margins.__getitem__)[:MOST_DEALS]
