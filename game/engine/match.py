"""A match: deals in a row, and the score sheet that they fill."""

import operator
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.engine import games
from game.engine.cards import Card, Suit
from game.engine.deal import Deal, Phase
from game.engine.games.base import minuses
from game.engine.moves import Leave, Move, Surrender
from game.engine.refusals import IllegalMoveError, Reason
from game.engine.scoring import Minus, Tally
from game.engine.seats import BySeat, Seat
from game.engine.views import Score

LENGTHS = (3, 5, 7, 9, 11)
DEFAULT_LENGTH = 5
PRACTICE_LENGTH = 1


class Terms(Struct, frozen=True):
    """What is fixed before the first card is dealt."""

    game: "games.Registered"
    length: int
    stake: int = 0


class SheetRow(Struct, frozen=True):
    """A finished deal, as the score sheet keeps it."""

    declarer: Seat | None
    trump: Suit | None
    bids: BySeat[int | None]
    tricks: BySeat[int]
    points: BySeat[int]
    surrendered_by: Seat | None
    left: tuple[Seat, ...]
    forced: bool = False

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(
            declarer=deal.declarer,
            trump=deal.trump,
            bids=deal.bids,
            tricks=deal.tricks_won,
            points=deal.points,
            surrendered_by=deal.surrendered_by,
            left=deal.left,
            forced=deal.forced,
        )

    def minuses(self, game: games.Game) -> BySeat[Minus | None]:
        tally = Tally(self.bids, self.tricks, self.declarer, self.surrendered_by)
        return minuses(game, tally, self.points)


class MatchState(Struct, frozen=True, dict=True):
    terms: Terms
    deal: Deal  # the latest, done or not
    deal_index: int = 0
    sheet: tuple[SheetRow, ...] = ()

    @classmethod
    def begin(
        cls, terms: Terms, dealer: Seat, hands: Iterable[Iterable[Card]], kitty: Iterable[Card] = ()
    ) -> Self:
        return cls(terms, Deal.begin(terms.game, dealer, hands, kitty))

    @property
    def finished(self) -> bool:
        return len(self.sheet) == self.terms.length

    @property
    def left(self) -> frozenset[Seat]:
        return frozenset(self.deal.left).union(*(row.left for row in self.sheet))

    @cached_property
    def surrendered_for_gold(self) -> frozenset[Seat]:
        """A surrender outlasts its deal only at a table for gold."""
        seats = (row.surrendered_by for row in self.sheet if self.terms.stake)
        return frozenset(seat for seat in seats if seat is not None)

    @property
    def running_totals(self) -> tuple[BySeat[int], ...]:
        """After each row of the sheet. With partners, each seat's total is its pair's."""
        return _running_totals(self.terms.game, self.sheet)

    @property
    def totals(self) -> BySeat[int]:
        return self.totals_after(len(self.sheet))

    def totals_after(self, deals: int) -> BySeat[int]:
        return self.running_totals[deals - 1] if deals else (0,) * self.terms.game.seats

    @property
    def score(self) -> Score:
        return Score(self.totals_after(self.deal_index), self.terms.length - self.deal_index - 1)

    def may_surrender(self, seat: Seat) -> bool:
        return self.deal.allows_surrender and seat not in self.surrendered_for_gold

    def apply(self, seat: Seat, move: Move) -> Self:
        """The match after the move. Raises IllegalMoveError."""
        deal = self.deal.apply(seat, move)
        if isinstance(move, Surrender) and not self.may_surrender(seat):
            raise IllegalMoveError(Reason.ALREADY_SURRENDERED)
        if isinstance(move, Leave) and seat in self.left:
            return self  # Leaving again must not wipe another deal's points.
        if deal.phase is Phase.DONE:
            return replace(self, deal=deal, sheet=(*self.sheet, SheetRow.of(deal)))
        return replace(self, deal=deal)

    def next_deal(self, hands: Iterable[Iterable[Card]], kitty: Iterable[Card] = ()) -> Self:
        assert self.deal.phase is Phase.DONE, "one deal at a time"
        assert not self.finished, "no deal follows the last"
        game = self.terms.game
        deal = Deal.begin(game, game.after(self.deal.dealer), hands, kitty)
        return replace(self, deal=deal, deal_index=self.deal_index + 1)


@lru_cache(maxsize=2048)  # Every view has them, and they change only once a deal.
def _running_totals(game: games.Game, sheet: tuple[SheetRow, ...]) -> tuple[BySeat[int], ...]:
    counted = [(s,) if game.pair_points_shared else game.side_of(s) for s in game.every_seat]
    running = [(0,) * game.seats]
    for row in sheet:
        won = (sum(row.points[seat] for seat in seats) for seats in counted)
        running.append(tuple(map(operator.add, running[-1], won)))
    return tuple(running[1:])
