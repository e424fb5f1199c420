"""Koz maça: spades are trump, and each seat plays for its own bid."""

from typing import Literal

from game.engine import scoring
from game.engine.bidding import NIL, OwnBids
from game.engine.cards import Suit
from game.engine.games.base import Game, Speed
from game.engine.play import FOLLOW, KEEP_TRUMPS, STRICT_PLAY, PlayRules
from game.engine.scoring import Minus, Tally
from game.engine.seats import Seat


class KozMaca(Game, frozen=True, tag="kozmaca"):
    strict: bool = False  # "Kahvehane usulü"
    partners: bool = False
    overtrick_limit: Literal[0, 1, 2, 3] = 0  # "Yan batar": so many extra tricks miss the bid.
    lowest_bid: Literal[3, 1] = 3
    open_bids: bool = False

    seats = 4
    hand_size = 13
    prizes = (3, 1)
    speeds = (Speed.NORMAL, Speed.CALM, Speed.FAST)
    fixed_trump = Suit.SPADES
    allows_surrender = True
    always_recorded = ("strict", "partners")

    @property
    def bidding(self) -> OwnBids:
        return OwnBids(lowest=self.lowest_bid, highest=13, sealed=not self.open_bids)

    @property
    def play(self) -> PlayRules:
        if self.strict:
            return PlayRules(leading=(KEEP_TRUMPS,), following=STRICT_PLAY)
        return PlayRules(leading=(), following=(FOLLOW,))

    def points(self, seat: Seat, tally: Tally) -> int:
        bid, tricks = tally.bid_of(seat), tally.tricks[seat]
        return scoring.missed(bid) if self._sunk(seat, tally) else scoring.bid_counts(bid, tricks)

    def why_minus(self, seat: Seat, tally: Tally) -> Minus:
        return self._sunk(seat, tally) or super().why_minus(seat, tally)

    def _sunk(self, seat: Seat, tally: Tally) -> Minus | None:
        """What misses a bid, even one that has its tricks."""
        if tally.surrendered_by == seat:
            return Minus.SURRENDERED
        if tally.surrendered_by == self.opposite(seat):
            return Minus.OPPOSITE_SURRENDERED
        bid = tally.bid_of(seat)
        too_many = bid != NIL and 0 < self.overtrick_limit <= tally.tricks[seat] - bid
        return Minus.TOO_MANY if too_many else None

    def points_after_leaving(self, points: int) -> int:
        """A pair keeps the leaver's minus."""
        return min(points, 0) if self.partners else 0
