"""A finished match, position by position. The engine works each out; the browser holds no rules."""

from collections.abc import Sequence

from msgspec import Struct

from game.engine.cards import Cards, Suit
from game.engine.deal import Deal, Phase
from game.engine.match import Match, SheetRow
from game.engine.records.positions import positions
from game.engine.records.record import DealRecord, Record
from game.engine.seats import BySeat, Seat
from game.engine.views import DealView, deal_view


class MoveMade(Struct):
    seat: Seat
    move: str
    source: str


class Position(Struct):
    """A deal only grows, so its calls, cards and tricks so far are counts into its end."""

    after: MoveMade | None  # None as the cards are dealt
    phase: Phase
    to_move: tuple[Seat, ...]
    trump: Suit | None
    calls: int
    plays: int
    tricks: int


class DealReplay(Struct):
    hands: BySeat[Cards]
    positions: list[Position]
    end: DealView
    row: SheetRow
    totals: BySeat[int]  # with this deal


def replay_of(record: Record, sources: Sequence[Sequence[str]]) -> list[DealReplay]:
    return list(map(_deal_replay, record.deals, sources, positions(record)))


def _deal_replay(recorded: DealRecord, sources: Sequence[str], stages: list[Match]) -> DealReplay:
    made = [MoveMade(*move, source) for move, source in zip(recorded.moves, sources, strict=True)]
    deals, last = [stage.deal for stage in stages], stages[-1]
    return DealReplay(
        hands=deals[0].hands,
        positions=list(map(_position, deals, [None, *made])),
        end=deal_view(last.deal, None),
        row=last.sheet[-1],
        totals=last.totals,
    )


def _position(deal: Deal, after: MoveMade | None) -> Position:
    counts = len(deal.calls), len(deal.plays), len(deal.winners)
    return Position(after, deal.phase, deal.to_move, deal.trump, *counts)
