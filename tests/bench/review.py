"""The CPU time of a review of five deals, through the action that the worker runs."""

import random
import time

from django.conf import settings

from accounts.models import Member
from game import bots
from game.engine.games import MODES
from game.engine.match import DEFAULT_LENGTH
from game.engine.moves import Move, parse_move
from game.engine.views import DealView
from game.matches.models import Match
from game.reviews import actions as reviews
from game.reviews.models import Review
from game.tables.actions import lobby
from game.tables.models import Kind, Table
from tests.bench import seeding
from tests.bench.measuring import Figures, scratch_database, summarise

MATCHES = 8
CARELESS_SHARE = 0.5  # A move that the expert would not make costs more searches.


def run() -> dict[str, dict[str, Figures]]:
    bots.warm_up(settings.CACHE_DIR)
    with scratch_database():
        return {mode: _measure(mode) for mode in MODES}


def _measure(mode: str) -> dict[str, Figures]:
    rng = random.Random(0)
    wholes, tasks = [], []
    for member in seeding.new_members(MATCHES):
        reviews.request_review(member, played_match(member, mode, rng))
        millis = []
        while Review.objects.under_way().exists():
            started = time.process_time()
            reviews.advance_reviews()
            millis.append((time.process_time() - started) * 1000)
        wholes.append(sum(millis))
        tasks += millis
    if Review.objects.exclude(state=Review.State.DONE).exists():
        raise RuntimeError("A review failed.")
    return {"review": summarise(wholes), "one_task": summarise(tasks)}


def played_match(member: Member, mode: str, rng: random.Random) -> Match:
    table = lobby.open_table(member, Table(mode=mode, kind=Kind.PRACTICE, length=DEFAULT_LENGTH))
    match = Match.objects.select_related("table").get(table=table)
    own_seat = match.players.get().seat

    def choose(view: DealView) -> Move:
        if view.seat == own_seat and rng.random() < CARELESS_SHARE:
            return parse_move(rng.choice(view.legal))
        return bots.choose(view, bots.Level.MEDIUM, seed=0)

    seeding.play_ahead(match, choose)
    return match
