"""What a table says by itself. It falls out of comparing two states, and tells no secret."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from game.engine.bidding import NIL
from game.engine.deal import Deal
from game.engine.live.players import Control
from game.engine.live.state import LiveMatch
from game.engine.seats import Seat


class Happening(StrEnum):
    DEAL = "deal"
    BID = "bid"
    NIL = "nil"
    PASS = "pass"
    WON_AUCTION = "won_auction"
    ALL_PASSED = "all_passed"
    TRUMP = "trump"
    CLAIM = "claim"
    TOOK_BACK = "took_back"
    SURRENDER = "surrender"
    TAKEN_OVER = "taken_over"
    BACK = "back"
    JOINED = "joined"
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
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        if now.control is not was.control:
            replaced = was.control is Control.BOT
            yield Event(Happening.JOINED if replaced else _ON_NEW_CONTROL[now.control], seat)
    if after.claim and not before.claim:
        yield Event(Happening.CLAIM, after.claim.seat)
    if after.match is None:
        return
    deal = after.match.deal
    if after.takebacks != before.takebacks:
        yield Event(Happening.TOOK_BACK, after.seats_with(Control.MEMBER)[0])
    elif before.match and before.match.deal_index == after.match.deal_index:
        yield from _in_deal(before.match.deal, deal)
    else:
        yield Event(Happening.DEAL, detail=str(after.match.deal_index + 1))
        yield from _in_deal(Deal.begin(deal.game, deal.dealer, ()), deal)


def _in_deal(before: Deal, after: Deal) -> Iterator[Event]:
    if not after.game.bidding.sealed:
        for seat, bid in after.calls[len(before.calls) :]:
            unnumbered = {None: Happening.PASS, NIL: Happening.NIL}.get(bid)
            yield Event(unnumbered, seat) if unnumbered else Event(Happening.BID, seat, str(bid))
    if after.declarer != before.declarer:
        happening = Happening.ALL_PASSED if after.forced else Happening.WON_AUCTION
        yield Event(happening, after.declarer, str(after.contract))
    if after.trump != before.trump:
        yield Event(Happening.TRUMP, after.declarer, str(after.trump))
    if after.surrendered_by != before.surrendered_by:
        yield Event(Happening.SURRENDER, after.surrendered_by)
