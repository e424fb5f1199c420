"""Why one lead is better than another.

The suit whose cards take the extra tricks says where to look. Each rule is asked about that suit.
"""

from game.engine.cards import Suit, of_suit, suit_of
from game.matches.coach import shape
from game.matches.coach.comparison import CLEAR, LIKELY, NEARLY_TOP, OFTEN, SLIGHT, CardComparison
from game.matches.coach.why import Kind, Reason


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
    return Reason(Kind.PARTNER_MAY_RUFF, seat=c.partner, suit=suit, count=len(c.unseen(suit)))


def _sets_up_a_ruff(c: CardComparison, gaining: Suit) -> Reason | None:
    return partner_ruffs(c) if gaining is c.trump and c.partner in c.ours else None


def _draws_trumps(c: CardComparison, gaining: Suit) -> Reason | None:
    if suit_of(c.better) is not c.trump or c.same_suit or not (count := len(c.out(c.trump))):
        return None
    if gaining is c.trump:
        spares = c.bad.ruffs(c.rivals) - c.good.ruffs(c.rivals) >= CLEAR
        is_top = not c.above(c.better)
        return Reason(Kind.DRAW_SMALL_TRUMPS, count=count) if spares and is_top else None
    if 2 * len(of_suit(c.hand, c.trump)) < count:
        return None
    card = c.gaining_winner(gaining)
    if card and c.spared_ruffs(card) >= SLIGHT:
        return Reason(Kind.DRAW_TRUMPS, card, count=count)
    is_safer = c.bad.ruffs(c.rivals, [gaining]) - c.good.ruffs(c.rivals, [gaining]) >= SLIGHT
    return Reason(Kind.CLEAR_TRUMPS, suit=gaining, count=count) if is_safer else None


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
    if c.gain(c.worse) < CLEAR:
        return None
    if len(above) > NEARLY_TOP or (c.same_suit and c.above(c.better) == above):
        return None
    return Reason(Kind.LEAD_LOW if c.same_suit else Kind.OUTRANKED, against=above[0])


def _keeps_a_card_over(c: CardComparison, gaining: Suit) -> Reason | None:
    """The top card of a suit is worth more when it captures a high one."""
    if gaining is not suit_of(c.worse) or c.above(c.worse):
        return None
    held, out = of_suit(c.held, gaining), c.out(gaining)
    if not sum(not c.above(card) for card in held) < min(len(held), len(out)):
        return None
    card = c.second_best(gaining, but=c.better)
    if card and len(c.above(card)) == 1:
        return Reason(Kind.KEEP_OVER, card, out[0])
    if gaining is c.trump:
        return Reason(Kind.KEEP_TOP_TRUMP, against=out[0])
    return Reason(Kind.KEEP_TO_CAPTURE, against=out[0])


def _thins_the_suit(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.worse) or gaining is c.trump or c.same_suit:
        return None
    card = c.gaining_winner(gaining)
    if card is None or card == c.worse or c.spared_ruffs(card) < c.gain_in(gaining) / 2:
        return None
    return Reason(Kind.THINS_THE_SUIT, card, suit=gaining, count=len(c.out(gaining)))


def _keeps_a_trump(c: CardComparison, gaining: Suit) -> Reason | None:
    if suit_of(c.worse) is not c.trump or c.same_suit:
        return None
    card = None if gaining is c.trump else c.gaining_winner(gaining)
    if card and card != c.better and c.good.ruffs(c.ours) > c.bad.ruffs(c.ours):
        return Reason(Kind.KEEP_CONTROL, card)
    gains = {s: c.good.ruffs(c.ours, [s]) - c.bad.ruffs(c.ours, [s]) for s in Suit}
    suit = max(Suit, key=gains.__getitem__)
    return Reason(Kind.KEEP_TRUMP, suit=suit) if gains[suit] >= CLEAR else None


def _forces_a_trump(c: CardComparison, gaining: Suit) -> Reason | None:
    suit = suit_of(c.better)
    if c.same_suit or (seat := c.ruffer(c.good, suit)) is None:
        return None
    if gaining is not c.trump:
        card = c.gaining_winner(gaining)
        is_saved = card and gaining is not suit and c.spared_ruffs(card) >= CLEAR
        return Reason(Kind.FORCE_TO_PROTECT, card, seat=seat, suit=suit) if is_saved else None
    if c.ruffer(c.bad, suit_of(c.worse)) == seat:
        return None
    return Reason(Kind.FORCE_A_TRUMP, seat=seat, suit=suit)


def _goes_to_partner(c: CardComparison, gaining: Suit) -> Reason | None:
    if c.partner is None or c.partner not in c.ours or gaining is not suit_of(c.better):
        return None
    if c.good.now([c.partner], gaining) < OFTEN or c.good.now([c.partner], gaining) <= c.bad.now(
        [c.partner], gaining
    ):
        return None
    if c.partner not in c.hands:
        return Reason(Kind.TO_PARTNER, seat=c.partner, suit=gaining)
    return Reason(Kind.TO_THE_WINNER, of_suit(c.hands[c.partner], gaining)[0], suit=gaining)


def _sets_up(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is not suit_of(c.better) or not (above := c.above(c.better)):
        return None
    if c.same_suit and c.is_higher:
        return Reason(Kind.LEAD_HIGH, against=above[-1])
    if c.good.now(c.rivals, gaining) < OFTEN:
        return None
    if card := c.second_best(gaining, but=c.better):
        return Reason(Kind.SET_UP, card, suit=gaining)
    count = len(of_suit(c.hand, gaining))
    return Reason(Kind.SET_UP_LENGTH, suit=gaining, count=count) if count >= shape.LONG else None


def _leads_away(c: CardComparison, gaining: Suit) -> Reason | None:
    card = c.second_best(gaining)
    if gaining is not suit_of(c.worse) or c.same_suit or card is None:
        return None
    if card not in c.hand or c.above(card) == c.above(c.worse):
        return None
    return Reason(Kind.LEADS_AWAY, card, c.above(card)[0], suit=gaining)


def _keeps_a_winner(c: CardComparison, gaining: Suit) -> Reason | None:
    is_wasted = gaining is suit_of(c.worse) and c.gain(c.worse) >= CLEAR
    return Reason(Kind.KEEP_WINNER) if is_wasted and c.bad.takes[c.worse] < OFTEN else None


def _exits(c: CardComparison, gaining: Suit) -> Reason | None:
    if gaining is suit_of(c.better) or c.good.now(c.ours) > OFTEN or c.gain_now(*c.ours) > -CLEAR:
        return None
    card = c.second_best(gaining)
    return Reason(Kind.EXIT, card, c.above(card)[0]) if card else None


def _keeps_an_entry(c: CardComparison) -> Reason | None:
    if c.above(c.worse) or c.good.takes[c.worse] < LIKELY or c.gain_now(*c.ours) > -CLEAR:
        return None
    return Reason(Kind.KEEP_ENTRY)


def _leaves_the_suit(c: CardComparison, gaining: Suit) -> Reason | None:
    is_left = gaining is suit_of(c.worse) and not c.same_suit and c.bad.now(c.rivals) >= OFTEN
    return Reason(Kind.LEAVE_THE_SUIT, suit=gaining) if is_left else None


def _feeds_a_void(c: CardComparison, gaining: Suit) -> Reason | None:
    seat = c.ruffer(c.bad, gaining, CLEAR)
    if gaining is not suit_of(c.worse) or c.same_suit or seat is None:
        return None
    return Reason(Kind.GIVES_A_RUFF, seat=seat, suit=gaining)


def _gives_a_ruff(c: CardComparison) -> Reason | None:
    suit = suit_of(c.worse)
    if c.same_suit or (seat := c.ruffer(c.bad, suit)) is None:
        return None
    is_extra = c.gain_in(c.trump, seat) <= -SLIGHT
    return Reason(Kind.GIVES_A_RUFF, seat=seat, suit=suit) if is_extra else None


_RULES = (
    _sets_up_a_ruff,
    _is_outranked,
    _draws_trumps,
    _is_ruffed,
    _feeds_a_void,
    _cashes,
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
    shape.keeps_an_exit,
    _leaves_the_suit,
)
