"""Why one choice is better than another, from a seat's view and the expert's playouts."""

from collections.abc import Iterable, Sequence

from game import bots
from game.engine.cards import Suit
from game.engine.moves import Bury, Call, Move, NameTrump, Play
from game.engine.views import DealView
from game.matches import advice
from game.matches.advice import Burial, Choice, Decision, Mistake
from game.matches.coach import bids_at_stake, burials, calls, effects, follows, leads
from game.matches.coach.comparison import CLEAR, CardComparison, Comparison
from game.matches.coach.outlook import Outlook
from game.matches.coach.why import Count, Effect, Kind, Measure, Reason, Why

SEARCHES = 2

Finding = tuple[Reason | None, Effect | None, tuple[Count, ...]]


def explain(view: DealView, better: Choice, worse: Choice, *, for_match: bool = False) -> Why:
    """`for_match` if the better choice gives up points because of the score."""
    match better, worse:
        case Play(), Play():
            reason, effect, counts = _of_cards(view, better, worse)
        case Call(), Call():
            reason, effect, counts = _of_calls(view, better, worse)
        case NameTrump(), NameTrump():
            reason, effect, counts = _of_trumps(view, better.suit, worse.suit)
        case Burial(), Burial():
            reason, effect, counts = _of_burials(view, better, advice.completed(view, worse))
        case _:
            raise ValueError(f"{better} and {worse} are not choices of one turn")
    if for_match and advice.with_score_that_matters(view).score:
        reason = _standing(view)
    general = Reason(Kind.ON_AVERAGE if effect else Kind.CLOSE)
    return Why(str(better), str(worse), reason or general, effect, counts)


def explain_mistake(decision: Decision, mistake: Mistake) -> Why:
    better = advice.parse_choice(mistake.better)
    return explain(decision.view, better, decision.move, for_match=mistake.for_match)


def _outlooks(view: DealView, *lines: Sequence[Move]) -> list[Outlook]:
    searches = [bots.foresee(view, lines, seed) for seed in advice.fresh_seeds(view)[:SEARCHES]]
    return [
        Outlook(view, [future for futures in of_line for future in futures])
        for of_line in zip(*searches, strict=True)
    ]


def _of_cards(view: DealView, better: Play, worse: Play) -> Finding:
    good, bad = _outlooks(view, [better], [worse])
    effect = effects.effect_of_play(view, good, bad)
    comparison = CardComparison(view, better.card, worse.card, good, bad)
    return _for_a_card(comparison, effect) if effect else None, effect, ()


def _for_a_card(c: CardComparison, effect: Effect) -> Reason | None:
    """The effect says what the card is played for, and so which reasons can be the point."""
    if effect.measure is Measure.NIL:
        return bids_at_stake.for_a_nil(c, effect.seat)
    if effect.seat in c.ours and (enough := bids_at_stake.against_overtricks(c)):
        return enough
    for_tricks = follows.reason(c) if c.view.trick else leads.reason(c)
    if effect.seat in c.ours:
        return for_tricks
    if effect.seat == c.partner:
        return bids_at_stake.for_partners_bid(c, effect.seat) or for_tricks
    if ruff := bids_at_stake.denies_a_ruff(c, effect.seat):
        return ruff
    against = bids_at_stake.against_a_bid(c, effect.seat)
    takes_more = c.good.tricks(c.ours) - c.bad.tricks(c.ours) >= CLEAR
    return for_tricks if for_tricks and takes_more else against or for_tricks


def _of_burials(view: DealView, better: Burial, worse: Burial) -> Finding:
    good, bad = _outlooks(view, *(list(map(Bury, each.cards)) for each in (better, worse)))
    effect = effects.effect_of_play(view, good, bad)
    reason = burials.reason(Comparison(view, good, bad), better.cards, worse.cards)
    return reason if effect else None, effect, ()


def _of_trumps(view: DealView, better: Suit, worse: Suit) -> Finding:
    outlooks = dict(zip(Suit, _outlooks(view, *([NameTrump(s)] for s in Suit)), strict=True))
    counts = {suit: calls.count(view, suit, outlook) for suit, outlook in outlooks.items()}
    reason = calls.for_a_trump(view, counts[better], counts[worse])
    effect = effects.effect_of_play(view, outlooks[better], outlooks[worse])
    return reason if effect else None, effect, _best_first(counts.values())


def _of_calls(view: DealView, better: Call, worse: Call) -> Finding:
    bid = better.bid or worse.bid
    assert bid, "of two calls, one is for tricks"
    suits = [view.game.fixed_trump] if view.game.fixed_trump else list(Suit)
    declaring = (calls.declaring(view, bid, suit) for suit in suits)
    good, bad, *as_trump = _outlooks(view, [better], [worse], *declaring)
    counted = (calls.count(view, *each) for each in zip(suits, as_trump, strict=True))
    counts = _best_first(counted)
    if better.bid is not None and worse.bid is not None and view.game.fixed_trump:
        reason = calls.for_an_own_bid(view, better.bid, worse.bid, bad, counts[0])
        return reason, effects.effect_of_own_bid(view, good, bad), counts
    effect = effects.effect_of_contract(view, as_trump[suits.index(counts[0].suit)])
    reason = calls.in_an_auction(view, (better, worse), (good, bad), counts[0], effect.better)
    return reason, effect, counts


def _best_first(counts: Iterable[Count]) -> tuple[Count, ...]:
    return tuple(sorted(counts, key=lambda each: -each.tricks))


def _standing(view: DealView) -> Reason:
    assert view.score is not None
    assert view.seat is not None
    totals, own = view.score.totals, view.game.side_of(view.seat)
    rival = max((s for s in view.game.every_seat if s not in own), key=totals.__getitem__)
    lead = totals[view.seat] - totals[rival]
    kind = (
        Kind.BEHIND_IN_MATCH if lead < 0 else Kind.AHEAD_IN_MATCH if lead else Kind.LEVEL_IN_MATCH
    )
    return Reason(kind, seat=rival, count=abs(lead))
