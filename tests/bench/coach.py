"""How many of an easy bot's mistakes the coach has a specific reason for, and its CPU time."""

import random
import time
from collections.abc import Iterator
from itertools import count, islice

from django.conf import settings

from game import bots
from game.engine.deal import Deal, Phase
from game.engine.games import MODES, Game
from game.engine.match import DEFAULT_LENGTH
from game.engine.views import Score, deal_view
from game.matches import advice
from game.matches.advice import Burial, Decision, Mistake
from game.matches.coach.explanation import explain_mistake
from game.matches.coach.why import Kind, Why
from tests.support.deals import random_cards

MISTAKES = 150  # in each game


def run() -> dict[str, dict[str, float]]:
    bots.warm_up(settings.CACHE_DIR)
    return {mode: _measure(mode) for mode in MODES}


def _measure(mode: str) -> dict[str, float]:
    found = list(islice(mistakes(mode), MISTAKES))
    started = time.process_time()
    whys = [explain_mistake(*each) for each in found]
    return shares(whys) | {"ms": round(1000 * (time.process_time() - started) / len(whys))}


def shares(whys: list[Why]) -> dict[str, float]:
    """A review shows the mistakes that the playouts bear out."""
    kinds = [why.reason.kind for why in whys if why.is_borne_out]
    shown, specific = len(kinds), len(kinds) - kinds.count(Kind.ON_AVERAGE)
    return {
        "suspected": len(whys),
        "shown": shown,
        "specific": specific,
        "of_shown": round(specific / shown, 3),
        "of_suspected": round(specific / len(whys), 3),
    }


def mistakes(mode: str) -> Iterator[tuple[Decision, Mistake]]:
    """Of an easy bot in the first seat, in match after match against medium bots."""
    game = MODES[mode]
    for number in count():
        for decision in _decisions(game, random.Random(f"coach {mode} {number}")):
            if mistake := advice.mistake(decision):
                yield decision, mistake


def _decisions(game: Game, rng: random.Random) -> Iterator[Decision]:
    totals = (0,) * game.seats
    for index in range(DEFAULT_LENGTH):
        score = Score(totals, deals_left=DEFAULT_LENGTH - index - 1)
        deal = Deal.begin(game, index % game.seats, *random_cards(game, rng))
        while deal.to_move:
            view = deal_view(deal, deal.chooser(deal.to_move[0]), score=score)
            is_easy = view.seat == 0
            move = bots.choose(view, bots.Level.EASY if is_easy else bots.Level.MEDIUM, seed=0)
            deal = deal.apply(deal.to_move[0], move)
            if is_easy and view.phase is not Phase.BURY and len(view.legal) > 1:
                yield Decision(index, 0, view, move)
            elif is_easy and view.phase is Phase.BURY:
                if not view.buried:
                    before = view
                if deal.phase is not Phase.BURY:
                    yield Decision(index, 0, before, Burial.of(deal.buried))
        totals = tuple(totals[seat] + _side_points(deal, seat) for seat in game.every_seat)


def _side_points(deal: Deal, seat: int) -> int:
    scorers = (seat,) if deal.game.pair_points_shared else deal.game.side_of(seat)
    return sum(deal.points[each] for each in scorers)
