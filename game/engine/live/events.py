"""What a table says by itself. It falls out of comparing two states, and tells no secret."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.engine.deal import Deal
from game.engine.live.players import Control
from game.engine.live.state import LiveMatch
from game.engine.seats import SEATS, Seat


class Happening(StrEnum):
    DEAL = "deal"
    BID = "bid"
    PASS = "pass"
    WON_AUCTION = "won_auction"
    ALL_PASSED = "all_passed"
    TRUMP = "trump"
    SURRENDER = "surrender"
    TAKEN_OVER = "taken_over"
    BACK = "back"
    LEFT = "left"


class Event(NamedTuple):
    happening: Happening
    seat: Seat | None = None
    detail: str = ""


_ON_NEW_CONTROL = {
    Control.STAND_IN: Happening.TAKEN_OVER,
    Control.MEMBER: Happening.BACK,
    Control.LEFT: Happening.LEFT,
}


def events(before: LiveMatch, after: LiveMatch) -> Iterator[Event]:
    for seat in SEATS:
        if (control := after.players[seat].control) is not before.players[seat].control:
            yield Event(_ON_NEW_CONTROL[control], seat)
    if after.match is None:
        return
    deal = after.match.deal
    if before.match and before.match.deal_index == after.match.deal_index:
        yield from _in_deal(before.match.deal, deal)
    else:
        yield Event(Happening.DEAL, detail=str(after.match.deal_index + 1))
        yield from _in_deal(Deal.begin(deal.game, deal.dealer, ()), deal)


def _in_deal(before: Deal, after: Deal) -> Iterator[Event]:
    if not after.game.bidding.sealed:
        for seat, bid in after.calls[len(before.calls) :]:
            yield Event(Happening.BID, seat, str(bid)) if bid else Event(Happening.PASS, seat)
    if after.declarer != before.declarer:
        won = any(bid for _, bid in after.calls)
        happening = Happening.WON_AUCTION if won else Happening.ALL_PASSED
        yield Event(happening, after.declarer, str(after.contract))
    if after.trump != before.trump:
        yield Event(Happening.TRUMP, after.declarer, str(after.trump))
    if after.surrendered_by != before.surrendered_by:
        yield Event(Happening.SURRENDER, after.surrendered_by)
