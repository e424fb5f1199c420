"""How the simulation's members play. The honest ones are the site's bots, with slips."""

from collections.abc import Callable
from random import Random

from game import bots
from game.engine.cards import rank_of
from game.engine.deal import Phase
from game.engine.moves import PASS, Bury, Call, Leave, Move, Play, parse_move
from game.engine.play import beats, holder
from game.engine.views import DealView

Style = Callable[[DealView, Random], Move]


def _honest(level: bots.Level, slips: float) -> Style:
    """A slip is any card or trump at all, or a bid one or two tricks above what was meant."""

    def choose(view: DealView, rng: Random) -> Move:
        meant = bots.choose(view, level, seed=0)
        if rng.random() >= slips:
            return meant
        if view.phase is not Phase.BID:
            return parse_move(rng.choice(view.legal))
        assert isinstance(meant, Call)
        higher = [call for call in _bids(view) if call.bid and call.bid > (meant.bid or 0)]
        return rng.choice(higher[:2] or [meant])

    return choose


def _bids(view: DealView) -> list[Call]:
    calls = map(parse_move, view.legal)
    return [call for call in calls if isinstance(call, Call) and call.bid is not None]


strong = _honest(bots.Level.MEDIUM, slips=0)
middling = _honest(bots.Level.MEDIUM, slips=0.1)
weak = _honest(bots.Level.EASY, slips=0.05)
beginner = _honest(bots.Level.EASY, slips=0.25)


def overbidding(view: DealView, rng: Random) -> Move:
    """Bids every trick, and then plays as well as it can."""
    return _bids(view)[-1] if view.phase is Phase.BID else strong(view, rng)


def underplaying(view: DealView, rng: Random) -> Move:
    """Bids soundly, so that nothing shows on the score sheet, and then gives its tricks away."""
    if view.phase is Phase.BID:
        return strong(view, rng)
    moves = list(map(parse_move, view.legal))
    cards = [move for move in moves if isinstance(move, Play | Bury)]
    if not cards:
        return rng.choice(moves)
    cards.sort(key=lambda move: rank_of(move.card))
    if view.phase is Phase.BURY:
        return cards[-1]
    assert view.trump is not None
    if not view.trick:
        return cards[0]
    best = holder(view.trick, view.trump).card
    losers = [move for move in cards if not beats(move.card, best, view.trump)]
    return losers[-1] if losers else cards[-1]


def passive(view: DealView, rng: Random) -> Move:
    """Passes, or bids the least, and plays its lowest card."""
    if view.phase is Phase.BID:
        return PASS if str(PASS) in view.legal else next(call for call in _bids(view) if call.bid)
    moves = map(parse_move, view.legal)
    return min(moves, key=lambda move: rank_of(move.card) if isinstance(move, Play | Bury) else 0)


def leaving(view: DealView, rng: Random) -> Move:
    return Leave()
