"""The two ways to bid: an auction for one contract, and a bid for each seat."""

from typing import NamedTuple

from msgspec import Struct

from game.engine.seats import BySeat, Seat

NIL = 0


class SeatCall(NamedTuple):
    seat: Seat
    bid: int | None  # None is a pass


Calls = tuple[SeatCall, ...]
Order = tuple[Seat, ...]  # every seat, from the first to the dealer


class Agreement(NamedTuple):
    """What the bidding settled: the tricks each seat owes, if any, and who names trump."""

    bids: BySeat[int | None]
    declarer: Seat | None


class Auction(Struct, frozen=True):
    """In turn, each seat outbids the last or passes for good. The highest bidder declares."""

    lowest: int
    highest: int
    forced: int  # the first seat's contract, if all pass

    sealed = False
    timeout_bid = None

    def to_call(self, calls: Calls, order: Order) -> tuple[Seat, ...]:
        """The seats that may call now; none once the bidding is over."""
        if not calls:
            return order[:1]
        leader, highest = _highest(calls) or (None, None)
        if highest == self.highest:
            return ()
        passed = {seat for seat, bid in calls if bid is None}
        last = order.index(calls[-1].seat)
        in_turn = order[last + 1 :] + order[:last]
        return tuple(seat for seat in in_turn if seat not in passed and seat != leader)[:1]

    def choices(self, calls: Calls) -> tuple[int | None, ...]:
        lowest = max((bid + 1 for _, bid in calls if bid), default=self.lowest)
        return (None, *range(lowest, self.highest + 1))

    def agreement(self, calls: Calls, order: Order) -> Agreement:
        declarer, contract = _highest(calls) or (order[0], self.forced)
        bids = tuple(contract if seat == declarer else None for seat in sorted(order))
        return Agreement(bids, declarer)


class OwnBids(Struct, frozen=True):
    """Every seat bids once, for itself, and nobody passes."""

    lowest: int  # but for nil
    highest: int
    sealed: bool  # all at once and unseen, or else aloud and in turn

    @property
    def timeout_bid(self) -> int:
        return self.lowest

    def to_call(self, calls: Calls, order: Order) -> tuple[Seat, ...]:
        done = {call.seat for call in calls}
        waiting = tuple(seat for seat in order if seat not in done)
        return tuple(sorted(waiting)) if self.sealed else waiting[:1]

    def choices(self, calls: Calls) -> tuple[int | None, ...]:
        return (NIL, *range(self.lowest, self.highest + 1))

    def agreement(self, calls: Calls, order: Order) -> Agreement:
        return Agreement(tuple(bid for _, bid in sorted(calls)), declarer=None)


Bidding = Auction | OwnBids


def _highest(calls: Calls) -> SeatCall | None:
    return next((call for call in reversed(calls) if call.bid is not None), None)
