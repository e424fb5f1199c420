"""The two ways to score a deal: every trick counts, or only the bid does."""

from enum import StrEnum
from typing import NamedTuple

from game.engine.bidding import NIL
from game.engine.seats import BySeat, Seat, Side

PER_TRICK = 10
NO_TRICK = -50
NIL_MADE = 50


class Minus(StrEnum):
    """Why a seat lost points in a deal."""

    SHORT = "short"
    NO_TRICK = "no_trick"
    NIL_BROKEN = "nil_broken"
    TOO_MANY = "too_many"
    SURRENDERED = "surrendered"
    OPPOSITE_SURRENDERED = "opposite_surrendered"


class Tally(NamedTuple):
    """All that a deal's points depend on."""

    bids: BySeat[int | None]
    tricks: BySeat[int]
    declarer: Seat | None = None
    surrendered_by: Seat | None = None

    @property
    def contract(self) -> int:
        assert self.declarer is not None, "only an auction ends in a contract"
        return self.bid_of(self.declarer)

    def bid_of(self, seat: Seat) -> int:
        bid = self.bids[seat]
        assert bid is not None, "the seat owes no tricks"
        return bid


def missed(bid: int) -> int:
    return -NIL_MADE if bid == NIL else -PER_TRICK * bid


def tricks_count(side: Side, tally: Tally, *, no_trick: int) -> int:
    """Every trick scores, unless the declarer's side falls short or another takes none."""
    tricks = sum(tally.tricks[seat] for seat in side)
    if tally.declarer in side:
        return PER_TRICK * tricks if tricks >= tally.contract else missed(tally.contract)
    return PER_TRICK * tricks if tricks else no_trick


def bid_counts(bid: int, tricks: int) -> int:
    """The bid is won or lost, and extra tricks are worth nothing."""
    if bid == NIL:
        return missed(bid) if tricks else NIL_MADE
    return PER_TRICK * bid if tricks >= bid else missed(bid)
