"""What each decision of a seat cost, judged from only what the seat could see.

A move is measured against the network's favourite, which is picked before any playout. So a small
budget adds noise but no bias, and the costs of a deal add up to the margin that was given away.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game import bots
from game.bots import Level
from game.engine.cards import Cards
from game.engine.deal import Deal, Phase
from game.engine.live.transitions import Source
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import Bury, Call, Leave, Move, Surrender, parse_move
from game.engine.records.positions import positions
from game.engine.records.record import Record
from game.engine.seats import Seat
from game.engine.views import DealView, deal_view
from game.matches.advice import Burial, Choice, with_score_that_matters

BIDDING = (Phase.BID, Phase.TRUMP)

# What a seat's match may take, in full searches. It is shared among the moves that need one, so a
# wild match takes hardly longer than another. A long one gets less, as it has more to glance at.
EFFORT = 1.4
MOST_EFFORT = 0.25  # for one move
# Playouts are right on average, but the network's own opinion is steadier.
NETWORKS_SHARE = 0.35
# A careless player makes a move e times less often for each so many points that it loses.
CARELESSNESS = {Phase.BID: 20, Phase.TRUMP: 20, Phase.BURY: 5, Phase.PLAY: 5}
DISASTER = 20  # points. A cost of 10 counts as 9.6 in a figure, and one of 100 as 46.
DEALS_FOR_GAMBLES = 2  # at the end of a match

Sources = Sequence[Sequence[str]]  # who picked each move of each deal


class Turn(NamedTuple):
    """A moment at which a seat had a choice. A whole burial is one."""

    deal_index: int
    move_index: int
    deal: Deal
    view: DealView
    made: Choice
    is_own: bool  # or else the clock, a stand-in or the partner chose


class Cost(NamedTuple):
    turn: Turn
    better: Choice
    points: float  # below zero for a move that beats the network's
    standard_error: float
    difficulty: float  # the points that a careless player would lose here

    @property
    def counted(self) -> float:
        """A disaster is rare, so in full it would drown what a hundred other decisions tell."""
        return DISASTER * math.asinh(self.points / DISASTER)


def costs(record: Record, seat: Seat, sources: Sources | None = None) -> list[Cost]:
    """The same record always gives the same costs. It needs `bots.warm_up`."""
    glanced = list(map(_glance, turns(record, seat, sources)))
    disputed = sum(cost.better != cost.turn.made for cost in glanced)
    in_all = EFFORT * min(1, DEFAULT_LENGTH / len(record.deals)) ** 2
    effort = min(in_all / max(disputed, 1), MOST_EFFORT)
    return [cost if cost.better == cost.turn.made else _search(cost, effort) for cost in glanced]


def _glance(turn: Turn) -> Cost:
    """By the network alone."""
    gaps = bots.glance(replace(turn.view, score=None))
    odds = {gap: math.exp(-gap / CARELESSNESS[turn.view.phase]) for gap in gaps.values()}
    # Next to nothing where the best move is obvious, or where any will do.
    difficulty = sum(gap * each for gap, each in odds.items()) / sum(odds.values())
    if isinstance(turn.made, Burial):
        cards = _favourite_burial(turn.deal)
        return Cost(turn, Burial.of(cards), 0, 0, difficulty * len(cards))
    gap = gaps[turn.made]
    return Cost(turn, next(iter(gaps)) if gap else turn.made, gap, 0, difficulty)


def _favourite_burial(deal: Deal) -> Cards:
    [seat] = deal.to_move
    while deal.phase is Phase.BURY:
        deal = deal.apply(seat, next(iter(bots.glance(deal_view(deal, seat)))))
    return deal.buried


def _search(cost: Cost, effort: float) -> Cost:
    """For the deal's points. By the chance to win, no move would matter in a decided match."""
    view, made, better = cost.turn.view, cost.turn.made, cost.better
    alone, seed = replace(view, score=None), seed_of(view)
    if isinstance(made, Burial):
        assert isinstance(better, Burial)
        points, error = bots.compare_burials(alone, (better.cards, made.cards), seed, effort)[1]
        return cost._replace(points=points, standard_error=error)
    assert not isinstance(better, Burial)
    points, error = bots.compare(alone, made, better, seed, effort)
    points += NETWORKS_SHARE * (cost.points - points)
    if points > 0 and _is_sound_gamble(with_score_that_matters(view), made, better, effort):
        points, error = 0, 0
    return cost._replace(points=points, standard_error=error * (1 - NETWORKS_SHARE))


def _is_sound_gamble(view: DealView, made: Move, better: Move, effort: float) -> bool:
    """A call that gives points away, but is plainly the better way to win the match."""
    if not (isinstance(made, Call) and view.score and view.score.deals_left < DEALS_FOR_GAMBLES):
        return False
    points, error = bots.compare(view, made, better, seed_of(view), effort)
    return points + 2 * error < 0


def seed_of(view: DealView) -> int:
    return zlib.crc32(msgspec.json.encode((view.hand, view.calls, view.plays)))


# Which decisions were the seat's.


def turns(record: Record, seat: Seat, sources: Sources | None = None) -> list[Turn]:
    """Those that it took, and those that it avoided.

    Without `sources`, each seat is taken to have chosen for itself until it left.
    """
    found = list(_turns(record, seat, sources))
    if seat in record.bots:  # What the bot did before a newcomer took its seat is not theirs.
        return found[len(list(takewhile(lambda turn: not turn.is_own, found))) :]
    return found


def _turns(record: Record, seat: Seat, sources: Sources | None) -> Iterator[Turn]:
    game = record.terms.game
    own = {(seat, Source.MEMBER.value), (game.opposite(seat), Source.PARTNER.value)}
    for deal_index, stages in enumerate(positions(record)):
        moves = [(mover, parse_move(text)) for mover, text in record.deals[deal_index].moves]
        picked = [
            (mover, sources[deal_index][index]) in own
            if sources
            else _chooser(record, stages[index].deal, mover) == seat
            and seat not in stages[index].left
            for index, (mover, _) in enumerate(moves)
        ]
        burial = {i: move.card for i, (_, move) in enumerate(moves) if isinstance(move, Bury)}
        for index, (mover, move) in enumerate(moves):
            deal, is_own = stages[index].deal, picked[index]
            if isinstance(move, Surrender) and mover == seat:
                yield from _left_behind(deal, seat, deal_index, index)
            if isinstance(move, Surrender | Leave) or len(deal.legal_moves(mover)) < 2:
                continue
            is_claimed = sources and sources[deal_index][index] == Source.CLAIM
            if is_claimed or not (is_own or _chooser(record, deal, mover) == seat):
                continue
            score = stages[index].score
            view = deal_view(deal, seat, score=score, handed_over=seat == deal.open_seat)
            if not isinstance(move, Bury):
                yield Turn(deal_index, index, deal, view, move, is_own)
            elif index == min(burial) and len(burial) == game.kitty_size:
                is_own = all(picked[each] for each in burial)
                yield Turn(deal_index, index, deal, view, Burial.of(burial.values()), is_own)


def _chooser(record: Record, deal: Deal, mover: Seat) -> Seat:
    """A member plays both hands for a bot that declares."""
    handed_over = deal.declarer in record.bots and deal.open_seat not in record.bots
    return deal.chooser(mover, handed_over=handed_over)


def _left_behind(deal: Deal, seat: Seat, deal_index: int, move_index: int) -> Iterator[Turn]:
    """By a surrender. They are those that stand-ins would have met."""
    while deal.to_move:
        [mover] = deal.to_move
        view = deal_view(deal, mover)
        move = bots.choose(view, Level.MEDIUM, seed=0)
        if mover == seat and len(view.legal) > 1:
            yield Turn(deal_index, move_index, deal, view, move, is_own=False)
        deal = deal.apply(mover, move)
