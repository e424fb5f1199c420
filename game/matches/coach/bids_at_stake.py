"""Cards that are played for a nil or for somebody's bid, and not to take tricks."""

from game.bots.memory import is_on_nil
from game.engine.cards import of_suit, rank_of, suit_of
from game.engine.play import holder
from game.engine.seats import Seat
from game.matches.coach import leads
from game.matches.coach.comparison import CLEAR, SLIGHT, CardComparison
from game.matches.coach.why import Kind, Reason


def for_a_nil(c: CardComparison, seat: Seat) -> Reason | None:
    if seat == c.seat:
        return _own_nil(c)
    return _partners_nil(c, seat) if seat == c.partner else _rivals_nil(c, seat)


def _own_nil(c: CardComparison) -> Reason | None:
    if c.gain_now(c.seat) <= -SLIGHT:
        return Reason(Kind.NIL_STAY_UNDER)
    if c.gain(c.better) <= -SLIGHT:
        return Reason(Kind.NIL_SHED)
    higher = [e for e in of_suit(c.hand, suit_of(c.worse)) if rank_of(e) > rank_of(c.worse)]
    card = min(higher, key=c.gain, default=None)
    if card and card != c.better and c.gain(card) <= -SLIGHT:
        return Reason(Kind.NIL_KEEP_LOW, card)
    return None


def _partners_nil(c: CardComparison, seat: Seat) -> Reason | None:
    suit = suit_of(c.better)
    if c.gain_now(seat) <= -SLIGHT and seat not in c.to_play:
        return Reason(Kind.OVERTAKE_NIL, against=holder(c.view.trick, c.trump).card)
    if not c.view.trick and not c.same_suit and c.lacks(seat, suit):
        return Reason(Kind.LET_NIL_DISCARD, suit=suit)
    if c.gain_now(seat) <= -SLIGHT and (c.is_higher or c.gain_now(c.seat) >= CLEAR):
        return Reason(Kind.COVER_NIL)
    kept = suit_of(c.worse)
    covers = c.bad.won_with(kept, [seat]) - c.good.won_with(kept, [seat]) >= SLIGHT / 2
    if covers and not (c.same_suit and c.is_higher):
        return Reason(Kind.KEEP_COVER, suit=kept)
    return None


def _rivals_nil(c: CardComparison, seat: Seat) -> Reason | None:
    if c.gain_now(seat) >= SLIGHT:
        if seat in c.to_play:
            return Reason(Kind.PLAY_UNDER_NIL, seat=seat)
        return Reason(Kind.LEAVE_IT_TO_NIL, against=holder(c.view.trick, c.trump).card, seat=seat)
    kept = suit_of(c.worse)
    if not c.view.trick and not c.same_suit and c.lacks(seat, kept):
        return Reason(Kind.NO_DISCARD_FOR_NIL, seat=seat, suit=kept)
    if c.is_higher and c.good.won_with(kept, [seat]) - c.bad.won_with(kept, [seat]) >= SLIGHT / 2:
        return Reason(Kind.KEEP_LOW_FOR_NIL, seat=seat)
    return None


def against_overtricks(c: CardComparison) -> Reason | None:
    limit = c.view.game.overtrick_limit
    if not limit or is_on_nil(c.view, c.seat) or c.good.tricks(c.ours) >= c.bad.tricks(c.ours):
        return None
    return Reason(Kind.ENOUGH_TRICKS, count=(c.view.bids[c.seat] or 0) + limit)


def for_partners_bid(c: CardComparison, seat: Seat) -> Reason | None:
    if not c.needs(seat) or c.gain_now(seat) < CLEAR:
        return None
    ruff = None if c.view.trick else leads.partner_ruffs(c)
    return ruff or Reason(Kind.PARTNER_NEEDS_TRICKS, count=c.needs(seat))


def against_a_bid(c: CardComparison, seat: Seat) -> Reason | None:
    if not (count := c.needs(seat)):
        return None
    if c.gain_now(seat) <= -CLEAR:
        return Reason(Kind.DENY_THE_TRICK, seat=seat, count=count)
    suit = suit_of(c.worse)
    helps = c.bad.won_with(suit, [seat]) - c.good.won_with(suit, [seat]) >= SLIGHT
    if helps and not c.same_suit:
        return Reason(Kind.DENY_THE_SUIT, seat=seat, suit=suit, count=count)
    return None
