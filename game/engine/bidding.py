"""The two ways to bid: an open auction, and sealed bids."""

from typing import NamedTuple, Protocol

from game.engine.cards import HAND_SIZE
from game.engine.seats import SEATS, BySeat, Seat, after, with_seat

NIL = 0
LOWEST_SEALED_BID = 3
LOWEST_AUCTION_BID = 5
FORCED_CONTRACT = 4
HIGHEST_BID = HAND_SIZE

NO_BIDS: BySeat[int | None] = (None,) * len(SEATS)


class SeatCall(NamedTuple):
    seat: Seat
    bid: int | None  # None is a pass


Calls = tuple[SeatCall, ...]


class Agreement(NamedTuple):
    """What the bidding settled: the tricks each seat owes, if any, and who names trump."""

    bids: BySeat[int | None]
    declarer: Seat | None


class Bidding(Protocol):
    sealed: bool
    timeout_bid: int | None

    def to_call(self, calls: Calls, first_seat: Seat) -> tuple[Seat, ...]:
        """The seats that may call now; none once the bidding is over."""

    def choices(self, calls: Calls) -> tuple[int | None, ...]:
        """The calls open to them."""

    def agreement(self, calls: Calls, first_seat: Seat) -> Agreement:
        """The outcome of a bidding that is over."""


class Auction(Bidding):
    """In turn, each seat outbids the last or passes for good. The highest bidder declares."""

    sealed = False
    timeout_bid = None

    def to_call(self, calls: Calls, first_seat: Seat) -> tuple[Seat, ...]:
        if not calls:
            return (first_seat,)
        leader, highest = _highest(calls) or (None, None)
        if highest == HIGHEST_BID:
            return ()
        passed = {seat for seat, bid in calls if bid is None}
        in_turn = (after(calls[-1].seat, steps) for steps in (1, 2, 3))
        return tuple(seat for seat in in_turn if seat not in passed and seat != leader)[:1]

    def choices(self, calls: Calls) -> tuple[int | None, ...]:
        lowest = max((bid + 1 for _, bid in calls if bid), default=LOWEST_AUCTION_BID)
        return (None, *range(lowest, HIGHEST_BID + 1))

    def agreement(self, calls: Calls, first_seat: Seat) -> Agreement:
        declarer, contract = _highest(calls) or (first_seat, FORCED_CONTRACT)
        return Agreement(with_seat(NO_BIDS, declarer, contract), declarer)


class SealedBids(Bidding):
    """All four bid once, at the same time, and nobody passes."""

    sealed = True
    timeout_bid = LOWEST_SEALED_BID

    def to_call(self, calls: Calls, first_seat: Seat) -> tuple[Seat, ...]:
        done = {call.seat for call in calls}
        return tuple(seat for seat in SEATS if seat not in done)

    def choices(self, calls: Calls) -> tuple[int | None, ...]:
        return (NIL, *range(LOWEST_SEALED_BID, HIGHEST_BID + 1))

    def agreement(self, calls: Calls, first_seat: Seat) -> Agreement:
        bids = dict(calls)
        return Agreement(tuple(bids[seat] for seat in SEATS), declarer=None)


def _highest(calls: Calls) -> SeatCall | None:
    return next((call for call in reversed(calls) if call.bid is not None), None)
