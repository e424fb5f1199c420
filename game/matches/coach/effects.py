"""What a choice changes, in a player's terms."""

from collections.abc import Iterator

from game.engine.bidding import NIL
from game.engine.games import Game
from game.engine.scoring import PER_TRICK, Tally
from game.engine.seats import Seat, Side
from game.engine.views import DealView
from game.matches.coach.outlook import Outlook
from game.matches.coach.why import Effect, Measure

LEAST_TRICKS, LEAST_PERCENT = 0.2, 3  # A smaller difference teaches nothing.
DIGITS = {Measure.TRICKS: 1}  # the others are whole numbers


def scored_with(game: Game, seat: Seat) -> Side:
    """The seats whose tricks count as this one's."""
    return game.side_of(seat) if game.pair_points_shared else (seat,)


def chance_of_plus(game: Game, seat: Seat, outlook: Outlook) -> float:
    """To make a bid or a nil, or without one to take a trick."""
    return outlook.mean(lambda tally: game.points(seat, tally) > 0)


def effect_of_play(view: DealView, better: Outlook, worse: Outlook) -> Effect | None:
    """Once the bids stand. None if no figure that a player reads is clearly better."""
    weighed = [each for each in _weighed(view, better, worse) if each[0] > 0]
    visible = [(gain, effect) for gain, effect in weighed if _is_telling(effect)]
    return max(visible, key=lambda each: each[0])[1] if visible else None


def _is_telling(effect: Effect) -> bool:
    assert effect.worse is not None
    least = LEAST_TRICKS if effect.measure is Measure.TRICKS else LEAST_PERCENT
    return round(abs(effect.better - effect.worse), 1) >= least


def _weighed(view: DealView, better: Outlook, worse: Outlook) -> Iterator[tuple[float, Effect]]:
    """Each with about the points that it gains on the other sides."""
    game, own = view.game, view.seat
    assert own is not None
    ours = scored_with(game, own)
    for seat, bid in enumerate(view.bids):
        if bid is None and (seat != own or view.declarer in ours):
            continue
        chances = [chance_of_plus(game, seat, each) for each in (better, worse)]
        weight = 1 if seat in game.side_of(own) else -1 / (len(game.sides) - 1)
        measure = Measure.ANY_TRICK if bid is None else Measure.NIL if bid == NIL else Measure.BID
        effect = _effect(measure, own if seat in ours else seat, *(100 * c for c in chances))
        yield weight * _swing(view, seat) * (chances[0] - chances[1]), effect
    if view.declarer is not None:
        tricks = better.tricks(ours), worse.tricks(ours)
        yield PER_TRICK * (tricks[0] - tricks[1]), _effect(Measure.TRICKS, own, *tricks)


def _swing(view: DealView, seat: Seat) -> int:
    """The points between just making a bid, or taking one trick, and failing to."""
    bid = view.bids[seat]
    made, failed = (1, 0) if bid is None else (bid, abs(bid - 1))

    def points(tricks: int) -> int:
        won = tuple(tricks if each == seat else 0 for each in view.game.every_seat)
        return view.game.points(seat, Tally(view.bids, won, view.declarer))

    return points(made) - points(failed)


def effect_of_own_bid(view: DealView, better: Outlook, worse: Outlook) -> Effect:
    assert view.seat is not None
    chances = (100 * chance_of_plus(view.game, view.seat, each) for each in (better, worse))
    return _effect(Measure.BID, view.seat, *chances)


def effect_of_contract(view: DealView, declared: Outlook) -> Effect:
    assert view.seat is not None
    return _effect(
        Measure.CONTRACT, view.seat, 100 * chance_of_plus(view.game, view.seat, declared)
    )


def _effect(measure: Measure, seat: Seat, *figures: float) -> Effect:
    return Effect(measure, seat, *(round(each, DIGITS.get(measure)) for each in figures))
