"""A finished match, position by position. The engine works each out; the browser holds no rules."""

from msgspec import Struct

from game.engine.cards import Cards, Suit
from game.engine.deal import Phase
from game.engine.live.recording import Result
from game.engine.match import MatchState, SheetRow
from game.engine.records.positions import positions
from game.engine.seats import BySeat, Seat
from game.engine.standings import forfeits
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
    buried: int
    plays: int
    tricks: int
    kitty_left: int
    open_hand: Seat | None
    forfeits: tuple[Seat, ...]


class DealReplay(Struct):
    hands: BySeat[Cards]
    kitty: Cards
    positions: list[Position]
    end: DealView
    row: SheetRow
    totals: BySeat[int]  # with this deal


def replay_of(result: Result) -> list[DealReplay]:
    return [_deal_replay(result, stages) for stages in positions(result.record)]


def _deal_replay(result: Result, stages: list[MatchState]) -> DealReplay:
    index, deals = stages[0].deal_index, [stage.deal for stage in stages]
    moves = zip(result.record.deals[index].moves, result.sources[index], strict=True)
    made = [MoveMade(*move, source) for move, source in moves]
    return DealReplay(
        hands=deals[0].hands,
        kitty=deals[0].kitty,
        positions=list(map(_position, stages, [None, *made])),
        end=deal_view(deals[-1], None),
        row=result.sheet[index],
        totals=result.running_totals[index],
    )


def _position(stage: MatchState, after: MoveMade | None) -> Position:
    deal = stage.deal
    return Position(
        after=after,
        phase=deal.phase,
        to_move=deal.to_move,
        trump=deal.trump,
        calls=len(deal.calls),
        buried=len(deal.buried),
        plays=len(deal.plays),
        tricks=len(deal.winners),
        kitty_left=0 if deal.kitty_taken else len(deal.kitty),
        open_hand=deal.open_seat,
        forfeits=forfeits(stage),
    )
