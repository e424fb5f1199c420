"""Why one lead is better than another.

The suit whose cards take the extra tricks says where to look. Each rule is asked about that suit.
"""

from game.engine.cards import Suit, of_suit, rank_of, suit_of
from game.matches.coach import shape
from game.matches.coach.comparison import CLEAR, LIKELY, OFTEN, SLIGHT, TEN, CardComparison
from game.matches.coach.why import Kind, Reason

NEARLY_TOP = 2  # higher cards


def reason(c: CardComparison) -> Reason | None:
    found = (rule(c, suit) for suit in c.gaining_suits() for rule in _RULES)
    return next(filter(None, found), None) or _gives_a_ruff(c) or _keeps_an_entry(c)


def partner_ruffs(c: CardComparison) -> Reason | None:
    suit = suit_of(c.better)
    if c.partner is None or suit is c.trump:
        return None
    ruffs = c.good.now([c.partner], c.trump)
    if ruffs < OFTEN or ruffs - c.bad.now([c.partner], c.trump) < CLEAR:
        return None
    if c.partner == c.view.seat:
        return Reason(Kind.RUFF_OPPOSITE, suit=suit)
    if c.lacks(c.partner, suit):
        return Reason(Kind.PARTNER_RUFFS, seat=c.partner, suit=suit)
    return Reason(Kind.PARTNER_MAY_RUFF, seat=c.partner, suit=suit, count=len(c.out(suit)))


def _sets_up_a_ruff(c: CardComparison, gaining: Suit) -> Reason | None:
    return partner_ruffs(c) if gaining is c.trump and c.partner in c.ours else None


def _draws_trumps(c: CardComparison, gaining: Suit) -> Reason | None:
    if suit_of(c.better) is not c.trump or c.same_suit or not (count := len(c.out(c.trump))):
        return None
    if gaining is c.trump:
        spares = c.bad.ruffs(c.rivals) - c.good.ruffs(c.rivals) >= CLEAR
        is_top = not c.above(c.better)
        return Reason(Kind.DRAW_SMALL_TRUMPS, count=count) if spares and is_top else None
    saved = (e for e in of_suit(c.held, gaining) if c.spared_ruffs(e) >= SLIGHT)
    card = c.gainer(tuple(saved))
    return Reason(Kind.DRAW_TRUMPS, card, count=count) if card else None


def _is_ruffed(c: CardComparison, gaining: Suit) -> Reason | None:
    suit = suit_of(c.worse)
    if gaining is not suit or suit is c.trump:
        return None
    if c.bad.ruffed[c.worse] < OFTEN or c.gain(c.worse) < SLIGHT:
        return None
    if (seat := c.ruffer(c.bad, suit)) is not None:
        return Reason(Kind.WILL_BE_RUFFED, seat=seat, suit=suit)
    count = len(c.out(suit))
    return Reason(Kind.MAY_BE_RUFFED, suit=suit, count=count) if count else None


def _cashes(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.better) or gaining is c.trump or c.above(c.better):
        return None
    if c.good.takes[c.better] < CLEAR or c.gain(c.better) < SLIGHT:
        return None
    is_ruffed = c.spared_ruffs(c.better) >= c.gain(c.better) / 2
    return Reason(Kind.CASH_BEFORE_RUFF if is_ruffed else Kind.CASH_WHILE_ON_LEAD, suit=gaining)


def _is_outranked(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.worse) or (c.same_suit and c.is_higher):
        return None
    if not (above := c.above(c.worse)) or c.bad.now(c.rivals, gaining) < OFTEN:
        return None
    if c.gain(c.worse) < CLEAR or rank_of(c.worse) < TEN:
        return None
    return Reason(Kind.LEAD_LOW if c.same_suit else Kind.OUTRANKED, against=above[0])


def _keeps_a_card_over(c: CardComparison, gaining: Suit) -> Reason | None:
    """The top card of a suit is worth more when it captures a high one."""
    if gaining is not suit_of(c.worse) or c.above(c.worse) or not c.out(gaining):
        return None
    held, top = of_suit(c.held, gaining), c.out(gaining)[0]
    card = c.gainer(tuple(card for card in held if c.above(card) and card != c.better))
    if card is None or sum(not c.above(each) for each in held) >= len(c.out(gaining)):
        return None
    if len(c.above(card)) <= NEARLY_TOP:
        return Reason(Kind.KEEP_OVER, card, top)
    return Reason(Kind.KEEP_TO_CAPTURE, against=top)


def _thins_the_suit(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.worse) or gaining is c.trump or c.same_suit:
        return None
    card = c.gainer(tuple(card for card in of_suit(c.held, gaining) if not c.above(card)))
    if card is None or card == c.worse or c.spared_ruffs(card) < SLIGHT:
        return None
    return Reason(Kind.THINS_THE_SUIT, card, suit=gaining, count=len(c.out(gaining)))


def _keeps_a_trump(c: CardComparison, gaining: Suit) -> Reason | None:
    if suit_of(c.worse) is not c.trump or c.same_suit:
        return None
    if gaining is not c.trump:
        card = c.gainer(of_suit(c.held, gaining))
        is_kept = card and card != c.better and c.good.ruffs(c.ours) > c.bad.ruffs(c.ours)
        return Reason(Kind.KEEP_CONTROL, card) if is_kept else None
    suit = max(Suit, key=lambda suit: c.gain_by_ruffing(c.seat, suit))
    return Reason(Kind.KEEP_TRUMP, suit=suit) if c.gain_by_ruffing(c.seat, suit) >= CLEAR else None


def _forces_a_trump(c: CardComparison, gaining: Suit) -> Reason | None:
    suit = suit_of(c.better)
    if c.same_suit or (seat := c.ruffer(c.good, suit)) is None:
        return None
    if gaining is not c.trump or c.ruffer(c.bad, suit_of(c.worse)) == seat:
        return None
    return Reason(Kind.FORCE_A_TRUMP, seat=seat, suit=suit)


def _goes_to_partner(c: CardComparison, gaining: Suit) -> Reason | None:
    if c.partner is None or c.partner not in c.ours or gaining is not suit_of(c.better):
        return None
    if c.good.now([c.partner], gaining) < OFTEN or c.gain_now(c.partner) < SLIGHT:
        return None
    if c.partner not in c.hands:
        return Reason(Kind.TO_PARTNER, seat=c.partner, suit=gaining)
    return Reason(Kind.TO_THE_WINNER, of_suit(c.hands[c.partner], gaining)[0], suit=gaining)


def _sets_up(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.better) or not (above := c.above(c.better)):
        return None
    if c.same_suit and c.is_higher:
        return Reason(Kind.LEAD_HIGH, against=above[0])
    card = c.gainer(tuple(card for card in of_suit(c.held, gaining) if card != c.better))
    if card is None or c.good.now(c.rivals, gaining) < OFTEN:
        return None
    count = len(of_suit(c.hand, gaining))
    if count >= shape.LONG and rank_of(card) < TEN:
        return Reason(Kind.SET_UP_LENGTH, suit=gaining, count=count)
    return Reason(Kind.SET_UP, card, suit=gaining) if c.above(card) else None


def _leads_away(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.worse) or c.same_suit:
        return None
    high = (e for e in of_suit(c.held, gaining) if rank_of(e) > rank_of(c.worse) and c.above(e))
    card = c.gainer(tuple(high))
    return Reason(Kind.LEADS_AWAY, card, c.above(card)[0], suit=gaining) if card else None


def _keeps_a_winner(c: CardComparison, gaining: Suit) -> Reason | None:
    is_wasted = gaining is suit_of(c.worse) and c.gain(c.worse) >= CLEAR
    return Reason(Kind.KEEP_WINNER) if is_wasted and c.bad.takes[c.worse] < OFTEN else None


def _exits(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is suit_of(c.better) or c.good.now(c.ours) > OFTEN or c.gain_now(*c.ours) > -CLEAR:
        return None
    card = c.gainer(tuple(card for card in of_suit(c.held, gaining) if c.above(card)))
    return Reason(Kind.EXIT, card, c.above(card)[0]) if card else None


def _keeps_an_entry(c: CardComparison) -> Reason | None:
    if c.above(c.worse) or c.good.takes[c.worse] < LIKELY or c.gain_now(*c.ours) > -CLEAR:
        return None
    return Reason(Kind.KEEP_ENTRY)


def _clears_trumps(c: CardComparison, gaining: Suit) -> Reason | None:
    count = len(c.out(c.trump))
    if suit_of(c.better) is not c.trump or gaining is c.trump or c.same_suit or not count:
        return None
    is_safer = c.bad.ruffs(c.rivals, [gaining]) - c.good.ruffs(c.rivals, [gaining]) >= SLIGHT
    return Reason(Kind.CLEAR_TRUMPS, suit=gaining, count=count) if is_safer else None


def _leaves_the_suit(c: CardComparison, gaining: Suit) -> Reason | None:
    is_left = gaining is suit_of(c.worse) and not c.same_suit and c.bad.now(c.rivals) >= OFTEN
    return Reason(Kind.LEAVE_THE_SUIT, suit=gaining) if is_left else None


def _gives_a_ruff(c: CardComparison) -> Reason | None:
    suit = suit_of(c.worse)
    if c.same_suit or (seat := c.ruffer(c.bad, suit)) is None:
        return None
    is_extra = c.gain_in(c.trump, seat) <= -SLIGHT
    return Reason(Kind.GIVES_A_RUFF, seat=seat, suit=suit) if is_extra else None


_RULES = (
    _sets_up_a_ruff,
    _draws_trumps,
    _is_ruffed,
    _cashes,
    _is_outranked,
    _keeps_a_card_over,
    _thins_the_suit,
    _keeps_a_trump,
    _forces_a_trump,
    shape.shortens,
    _goes_to_partner,
    _sets_up,
    _leads_away,
    _keeps_a_winner,
    _exits,
    _clears_trumps,
    shape.keeps_an_exit,
    _leaves_the_suit,
)
