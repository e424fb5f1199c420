"""Cards that are played for a nil or for somebody's bid, and not to take tricks."""

from game.bots.memory import is_on_nil
from game.engine.cards import Suit, of_suit, rank_of, suit_of
from game.engine.play import beats, holder
from game.engine.seats import Seat
from game.matches.coach import leads
from game.matches.coach.comparison import CLEAR, OFTEN, SLIGHT, CardComparison
from game.matches.coach.effects import scored_with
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
    covers = c.good.overtakes[c.worse] - c.bad.overtakes[c.worse] >= SLIGHT / 2
    is_kept = covers or c.gain_in(suit_of(c.worse), seat) <= -SLIGHT / 2
    return Reason(Kind.KEEP_COVER) if is_kept and not (c.same_suit and c.is_higher) else None


def _rivals_nil(c: CardComparison, seat: Seat) -> Reason | None:
    if c.gain_now(seat) >= SLIGHT:
        if seat in c.to_play:
            return Reason(Kind.PLAY_UNDER_NIL, seat=seat)
        return Reason(Kind.LEAVE_IT_TO_NIL, against=holder(c.view.trick, c.trump).card, seat=seat)
    kept = suit_of(c.worse)
    if not c.view.trick and not c.same_suit and c.lacks(seat, kept):
        return Reason(Kind.NO_DISCARD_FOR_NIL, seat=seat, suit=kept)
    if c.gain_in(kept, seat) >= SLIGHT / 2:
        if c.is_higher:
            return Reason(Kind.KEEP_LOW_FOR_NIL, seat=seat)
        if seat in c.to_play and c.bad.now([c.seat]) >= OFTEN:
            return Reason(Kind.NO_SHELTER_FOR_NIL, seat=seat)
    if c.view.trick and not c.same_suit and c.gain(c.better) <= -CLEAR:
        return Reason(Kind.SHED_OVER_NIL, seat=seat)
    if c.view.trick and c.gain_now(c.seat) >= OFTEN:
        return Reason(Kind.LEAD_AT_NIL, seat=seat)
    if not c.view.trick and c.gain_in(suit_of(c.better), seat) >= SLIGHT:
        return Reason(Kind.STRIP_NIL, seat=seat, suit=suit_of(c.better))
    return None


def against_overtricks(c: CardComparison) -> Reason | None:
    limit = c.view.game.overtrick_limit
    if not limit or is_on_nil(c.view, c.seat) or c.good.tricks(c.ours) >= c.bad.tricks(c.ours):
        return None
    return Reason(Kind.ENOUGH_TRICKS, count=(c.view.bids[c.seat] or 0) + limit)


def for_partners_bid(c: CardComparison, seat: Seat) -> Reason | None:
    if not (count := c.needs(seat)):
        return None
    if c.gain_now(seat) >= CLEAR:
        ruff = None if c.view.trick else leads.partner_ruffs(c)
        return ruff or Reason(Kind.PARTNER_NEEDS_TRICKS, count=count)
    suit = max(Suit, key=lambda suit: c.gain_in(suit, seat))
    if c.gain_in(suit, seat) < SLIGHT:
        return None
    if suit is suit_of(c.better) and c.is_higher and c.gain_in(suit) <= -SLIGHT:
        return Reason(Kind.MAKE_WAY, suit=suit, count=count)
    is_drawing = not c.view.trick and suit_of(c.better) is c.trump and not c.same_suit
    if is_drawing and suit is not c.trump and c.good.ruffs(c.rivals) < c.bad.ruffs(c.rivals):
        return Reason(Kind.DRAW_FOR_PARTNER, count=count)
    if suit is suit_of(c.worse) and not c.view.trick:
        return Reason(Kind.SPARE_PARTNER, suit=suit, count=count)
    return None


def denies_a_ruff(c: CardComparison, seat: Seat) -> Reason | None:
    suit = suit_of(c.worse)
    if c.view.trick or c.same_suit or suit is c.trump or not c.lacks(seat, suit):
        return None
    ruffs = c.bad.now([seat], c.trump) - c.good.now([seat], c.trump) >= OFTEN
    if not ruffs or not c.needs(seat) or c.gain_in(c.trump, seat) > -SLIGHT:
        return None
    return Reason(Kind.DENY_A_RUFF, seat=seat, suit=suit, count=c.needs(seat))


def against_a_bid(c: CardComparison, seat: Seat) -> Reason | None:
    if not (count := c.needs(seat)):
        return None
    suit = min(Suit, key=lambda suit: c.gain_in(suit, seat))
    costs_them = c.gain_in(suit, seat) <= -SLIGHT
    if not c.view.trick and costs_them and (found := _lead_against(c, seat, suit, count)):
        return found
    if c.gain_now(*scored_with(c.view.game, seat)) <= -CLEAR:
        return Reason(Kind.DENY_THE_TRICK, seat=seat, count=count)
    if not (c.view.trick and costs_them) or suit is not suit_of(c.worse):
        return None
    if not c.same_suit:
        return Reason(Kind.KEEP_A_STOPPER, seat=seat, suit=suit, count=count)
    top = holder(c.view.trick, c.trump).card
    is_enough = not c.is_higher and beats(c.better, top, c.trump)
    return Reason(Kind.WIN_CHEAPLY, against=top) if is_enough else None


def _lead_against(c: CardComparison, seat: Seat, suit: Suit, count: int) -> Reason | None:
    """`suit` is the one in which the bidder takes fewer tricks."""
    led = suit_of(c.better)
    is_sole_top = not c.above(c.worse) and sum(not c.above(e) for e in of_suit(c.held, suit)) == 1
    if suit is suit_of(c.worse) and is_sole_top and c.out(suit):
        return Reason(Kind.KEEP_THE_TOP, against=c.out(suit)[0], seat=seat, count=count)
    if suit is suit_of(c.worse) and not c.same_suit:
        return Reason(Kind.DENY_THE_SUIT, seat=seat, suit=suit, count=count)
    if suit is led and not c.same_suit:
        if led is c.trump and c.bad.ruffs([seat]) - c.good.ruffs([seat]) >= CLEAR:
            return Reason(Kind.DRAW_AGAINST, seat=seat, count=count)
        return Reason(Kind.ATTACK_THE_SUIT, seat=seat, suit=suit, count=count)
    forces = c.good.now(c.rivals, c.trump) - c.bad.now(c.rivals, c.trump) >= CLEAR
    if suit is c.trump and led is not suit and forces:
        return Reason(Kind.WEAR_DOWN_TRUMPS, seat=seat, suit=led, count=count)
    return None
