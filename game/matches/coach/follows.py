"""Why one card is better than another, in a trick that somebody else has led."""

from game.engine.cards import Suit, of_suit, suit_of
from game.engine.play import beats, holder
from game.matches.coach import shape
from game.matches.coach.comparison import CLEAR, LIKELY, OFTEN, SLIGHT, CardComparison
from game.matches.coach.why import Kind, Reason


def reason(c: CardComparison) -> Reason | None:
    led, top = suit_of(c.view.trick[0].card), holder(c.view.trick, c.trump).card
    better_beats, worse_beats = (beats(card, top, c.trump) for card in (c.better, c.worse))
    if better_beats and (not worse_beats or c.is_higher):
        found = _play_high(c, led) if worse_beats else _take(c, led)
    elif worse_beats:
        found = _leave_to_partner(c, still_beats=better_beats)
        found = found or _play_low(c, led, still_beats=better_beats)
    else:
        found = _discard(c)
    return found or shape.keeps_an_exit(c) or _unblock(c)


def _unblock(c: CardComparison) -> Reason | None:
    if not (c.same_suit and c.is_higher) or c.partner not in c.ours:
        return None
    return Reason(Kind.UNBLOCK) if c.is_strict and c.bad.overtakes[c.better] >= CLEAR else None


def _take(c: CardComparison, led: Suit) -> Reason | None:
    if c.gain_now(c.seat) < CLEAR:
        return _forces(c)
    if suit_of(c.better) is led:
        return Reason(Kind.TAKE_IT, against=holder(c.view.trick, c.trump).card)
    return Reason(Kind.RUFF_IT, suit=led)


def _play_high(c: CardComparison, led: Suit) -> Reason | None:
    if c.gain_now(c.seat) < SLIGHT:
        return _forces(c)
    if suit_of(c.better) is led:
        return Reason(Kind.PLAY_HIGH)
    if (seat := c.ruffer(c.bad, led, SLIGHT)) is not None:
        return Reason(Kind.RUFF_OVER_VOID, seat=seat, suit=led)
    return Reason(Kind.RUFF_HIGH, suit=led)


def _forces(c: CardComparison) -> Reason | None:
    """The trick is lost anyway, but it can be made to cost a high card."""
    above = c.above(c.better)
    is_forcing = above and c.good.now(c.rivals, suit_of(c.better)) >= OFTEN and c.to_play
    if is_forcing and suit_of(c.better) in c.gaining_suits():
        return Reason(Kind.LEAD_HIGH, against=above[-1])
    return None


def _leave_to_partner(c: CardComparison, *, still_beats: bool) -> Reason | None:
    if c.partner is None:
        return None
    top, plays_later = holder(c.view.trick, c.trump), c.partner in c.to_play
    if c.gain_now(c.partner) >= CLEAR and c.good.now([c.partner]) >= OFTEN:
        if top.seat == c.partner and not still_beats:
            return Reason(Kind.PARTNER_HAS_IT, against=top.card)
        if plays_later and c.partner in c.ours:
            return Reason(Kind.PARTNER_PLAYS_LATER)
    is_overtaken = plays_later and c.bad.now(c.ours) - c.bad.now([c.seat]) >= OFTEN
    if still_beats and c.is_strict and is_overtaken and suit_of(c.worse) in c.gaining_suits():
        return Reason(Kind.PARTNER_MUST_RAISE)
    return None


def _play_low(c: CardComparison, led: Suit, *, still_beats: bool) -> Reason | None:
    top, suit = holder(c.view.trick, c.trump), suit_of(c.worse)
    if still_beats and c.good.now([c.seat]) >= LIKELY and c.good.takes[c.worse] >= CLEAR:
        is_at_risk = suit is led and c.good.now(c.rivals, led) >= 2 * CLEAR and c.above(c.better)
        if is_at_risk and not c.above(c.worse):
            return Reason(Kind.FINESSE, against=c.above(c.better)[0])
        return Reason(Kind.WIN_CHEAPLY, against=top.card)
    if c.bad.now(c.rivals) >= OFTEN and c.gain(c.worse) >= SLIGHT:
        if suit is not led:
            return Reason(Kind.WOULD_BE_OVERRUFFED, suit=led)
        if (seat := c.ruffer(c.bad, led)) is not None:
            return Reason(Kind.WOULD_BE_RUFFED, seat=seat, suit=led)
        if c.above(c.worse) and c.bad.now(c.rivals, led) >= OFTEN:
            return Reason(Kind.WOULD_BE_BEATEN, against=c.above(c.worse)[0])
    if suit is not led and not still_beats and c.good.takes[c.worse] >= OFTEN:
        return Reason(Kind.THROW_A_LOSER)
    if still_beats and c.is_strict and c.gain(c.worse) >= SLIGHT:
        return Reason(Kind.WIN_CHEAPLY, against=top.card)
    if c.good.takes[c.worse] >= OFTEN and c.gaining_suits():
        return Reason(Kind.HOLD_UP)
    return _discard(c)


def _discard(c: CardComparison) -> Reason | None:
    for suit in c.gaining_suits():
        if found := shape.shortens(c, suit):
            return found
        if suit is not suit_of(c.worse):
            continue
        if c.gainer(of_suit(c.hand, suit)) == c.worse:
            return Reason(Kind.KEEP_WINNER)
        if c.same_suit:
            continue
        if c.partner in c.ours and c.good.passes_lead[c.worse] >= CLEAR and _partner_gains(c, suit):
            return Reason(Kind.KEEP_FOR_PARTNER, suit=suit)
        if found := shape.guarded(c, c.worse) or shape.keeps_length(c, suit):
            return found
    return None


def _partner_gains(c: CardComparison, suit: Suit) -> bool:
    own = c.good.won_with(suit, [c.seat]) - c.bad.won_with(suit, [c.seat])
    return own < c.gain_in(suit) / 2
