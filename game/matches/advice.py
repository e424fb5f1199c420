"""What the expert would have done, from what one seat could see. Hints and reviews share it."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game import bots
from game.bots import Appraisal, Shortfall
from game.engine.cards import Card, Cards, sort_hand
from game.engine.deal import Phase
from game.engine.live.recording import Result
from game.engine.live.transitions import Source
from game.engine.moves import Bury, Move, parse_move
from game.engine.records.positions import positions
from game.engine.seats import Seat, with_seat
from game.engine.views import DealView, deal_view

EFFORT = 1  # of each search. A hint's is a review's, so that a review never faults a hint.
SECOND_OPINIONS = 3
NOISE = 2.5  # standard errors
LEAST_LOSS = 2  # points; a fifth of a trick


class Burial(Struct, frozen=True):
    """Cards that are buried together. They are one choice, in whatever order they went down."""

    cards: Cards  # sorted as a hand is

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Self:
        return cls(sort_hand(cards))

    def __str__(self) -> str:
        return " ".join(("bury", *self.cards))


Choice = Move | Burial


def parse_choice(text: str) -> Choice:
    verb, *cards = text.split()
    return Burial.of(map(Card, cards)) if verb == "bury" else parse_move(text)


class Decision(NamedTuple):
    deal_index: int
    move_index: int  # of a burial's first card
    view: DealView
    move: Choice


class Mistake(NamedTuple):
    better: str
    loss: float  # expected points
    for_match: bool
    costs: Mapping[str, float]  # of the moves that were tried, which are few for a burial

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(*(stored[key] for key in cls._fields))


def decisions(result: Result, seat: Seat) -> Iterator[Decision]:
    """What the member chose, for either hand, where there was a choice.

    Of a burial that the clock or a bot finished, that is the cards which the member had buried.
    """
    record = result.record
    if not bots.can_appraise(record.terms.game):
        return
    own = {(seat, Source.MEMBER.value), (record.terms.game.opposite(seat), Source.PARTNER.value)}
    for deal_index, stages in enumerate(positions(record)):
        made = {
            index: parse_move(text)
            for index, (mover, text) in enumerate(record.deals[deal_index].moves)
            if (mover, result.sources[deal_index][index]) in own
        }
        buried = {index: move.card for index, move in made.items() if isinstance(move, Bury)}
        for index, move in made.items():
            deal, score = stages[index].deal, stages[index].score
            view = deal_view(deal, seat, score=score, handed_over=seat == deal.open_seat)
            if index in buried:
                if index == min(buried):
                    yield Decision(deal_index, index, view, Burial.of(buried.values()))
            elif str(move) in view.legal and len(view.legal) > 1:
                yield Decision(deal_index, index, view, move)


def best_choice(view: DealView) -> Choice:
    if view.phase is not Phase.BURY:
        return _best_move(view)
    # From the burial's start, so that to bury some of the advised cards leaves the rest advised.
    whole = completed(_with_buried(view, ()), Burial.of(view.buried))
    return Burial.of(card for card in whole.cards if card not in view.buried)


def completed(view: DealView, begun: Burial) -> Burial:
    """With the cards that the expert would add."""
    if len(begun.cards) == view.to_bury:
        return begun
    advised = _filled_up(view, ())
    return advised if set(begun.cards) <= set(advised.cards) else _filled_up(view, begun.cards)


def _filled_up(view: DealView, cards: Cards) -> Burial:
    while len(cards) < view.to_bury:
        move = _best_move(_with_buried(view, (*view.buried, *cards)))
        assert isinstance(move, Bury)
        cards = (*cards, move.card)
    return Burial.of(cards)


def _with_buried(view: DealView, buried: Cards) -> DealView:
    """The declarer's view if these cards, and no others, had been buried so far."""
    assert view.seat is not None
    hand = sort_hand(card for card in (*view.hand, *view.buried) if card not in buried)
    return replace(
        view,
        hand=hand,
        hand_sizes=with_seat(view.hand_sizes, view.seat, len(hand)),
        buried=buried,
        to_bury=view.game.kitty_size - len(buried),
        legal=tuple(str(Bury(card)) for card in hand),
    )


def _best_move(view: DealView) -> Move:
    return first_opinion(view)[0].move


def first_opinion(view: DealView) -> list[Appraisal]:
    return bots.appraise(with_score_that_matters(view), _seed(view, 0), EFFORT)


def with_score_that_matters(view: DealView) -> DealView:
    """A match of one deal has no score to play to, and is judged by that deal's points."""
    score = view.score
    return view if score and (score.deals_left or any(score.totals)) else replace(view, score=None)


def is_for_match(view: DealView, advised: Choice) -> bool:
    """Whether the score is the reason: for this deal's points, another choice is clearly better."""
    if with_score_that_matters(view).score is None or len(view.legal) == 1:
        return False
    alone = replace(view, score=None)
    if isinstance(advised, Burial):
        return _cost_of_burial(alone, advised, best_choice(alone)) > 0
    for_points = first_opinion(alone)
    _, points, error = next(each for each in for_points if each.move == advised)
    return for_points[0].points - points > max(NOISE * error, LEAST_LOSS)


def mistake(decision: Decision) -> Mistake | None:
    """None if the expert's choice is no better than the search's noise can explain."""
    view = with_score_that_matters(decision.view)
    made, better = decision.move, best_choice(view)
    if better == made:
        return None
    # The search that picked the better move picked its luck too, so fresh ones measure the gap.
    if isinstance(made, Burial):
        costs = {str(made): _cost_of_burial(view, completed(view, made), better)}
    else:
        costs = _costs_of_moves(view, better)
    if not (loss := costs[str(made)]):
        return None
    return Mistake(str(better), loss, is_for_match(view, better), costs)


def _costs_of_moves(view: DealView, better: Choice) -> dict[str, float]:
    shortfalls = defaultdict(list)
    for seed in fresh_seeds(view):
        opinion = bots.appraise(view, seed, EFFORT)
        advised = next(each for each in opinion if each.move == better)
        for move, points, error in opinion:
            gap = Shortfall(advised.points - points, math.hypot(advised.standard_error, error))
            shortfalls[str(move)].append(gap)
    return {move: _cost(gaps) for move, gaps in shortfalls.items()}


def _cost_of_burial(view: DealView, made: Burial, better: Choice) -> float:
    assert isinstance(better, Burial)
    if made == better:
        return 0
    both = better.cards, made.cards
    return _cost([bots.compare_burials(view, both, seed)[1] for seed in fresh_seeds(view)])


def _cost(opinions: Sequence[Shortfall]) -> float:
    """Nothing, where the gap is within the noise."""
    loss = fmean(each.points for each in opinions)
    error = math.hypot(*(each.standard_error for each in opinions)) / len(opinions)
    return round(loss, 1) if loss > max(NOISE * error, LEAST_LOSS) else 0


def fresh_seeds(view: DealView) -> list[int]:
    return [_seed(view, opinion) for opinion in range(1, SECOND_OPINIONS + 1)]


def _seed(view: DealView, opinion: int) -> int:
    """From what the seat knows and nothing else, so a hint and a review of it agree."""
    known = msgspec.json.encode((view.hand, view.calls, view.plays, opinion))
    return int.from_bytes(hashlib.blake2b(known, digest_size=8).digest())
