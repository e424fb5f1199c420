"""The CPU that each of a day's members costs, through the actions that sockets and workers call.

To play them all would take most of an hour, so they are sampled from first to last. What one costs
depends on the others only while some of them have made the same moves, so the earlier ones are
followed just that far, and the answers that they would have left are stored without being timed.
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings

from accounts.models import Member
from game import bots
from game.daily import actions as daily_actions
from game.daily.models import DailyMatch, today
from game.engine.daily import SEAT
from game.engine.live.commands import ConnectionFound, DealNow, MemberMove
from game.engine.live.state import LiveMatch
from game.matches.actions import bot_moves, play, shared_deals
from game.matches.models import Answer, Match
from tests.bench import seeding
from tests.bench.daily.members import choices
from tests.bench.measuring import scratch_database

MEMBERS = 1_000
SAMPLED = 10


def run(sampled: int = SAMPLED) -> dict[str, Any]:
    bots.warm_up(settings.CACHE_DIR)
    rng = random.Random(0)
    with scratch_database():
        daily = daily_actions.matches_of(today())["ihaleli"]
        first, *rest = seeding.new_members(1 + sampled)
        alone = _play(first, daily, 0, rng)
        places = [round((number + 0.5) * MEMBERS / sampled) for number in range(sampled)]
        costs = [_play(member, daily, at, rng) for member, at in zip(rest, places, strict=True)]
    return {
        "members": MEMBERS,
        "sampled": sampled,
        "first_member": alone,
        "mean": {key: round(statistics.mean(cost[key] for cost in costs)) for key in alone},
        "cpu_ms_of_each": [cost["cpu_ms"] for cost in costs],
    }


def _play(member: Member, daily: DailyMatch, earlier: int, rng: random.Random) -> dict[str, int]:
    Answer.objects.all().delete()  # The other sampled members are among the earlier ones.
    match_id, alongside = daily_actions.play(member, daily).match_id, earlier
    assert match_id is not None
    play.submit(match_id, ConnectionFound(SEAT))
    seconds, bots_moves, stored = 0.0, 0, 0
    while not (match := Match.objects.select_related("table").get(pk=match_id)).finished_at:
        state = match.state
        act: Callable[[], object]
        if state.bots_to_move:
            bots_moves += 1
            if alongside:
                stored += 1
                _store_answer(daily, state)
            act = partial(bot_moves.move_at_once, match)
        elif state.to_choose:
            own, *others = choices(state.deal_view(SEAT), 1 + alongside, rng)
            alongside = others.count(own)
            act = partial(play.submit, match_id, MemberMove(SEAT, state.step, own))
        else:
            alongside = earlier
            act = partial(play.submit, match_id, DealNow())
        started = time.process_time()
        act()
        seconds += time.process_time() - started
    return {"cpu_ms": round(seconds * 1000), "bots_moves": bots_moves, "already_stored": stored}


def _store_answer(daily: DailyMatch, state: LiveMatch) -> None:
    expert = partial(bots.choose, level=bots.Level.EXPERT, seed=0)
    shared_deals.first_answer(daily.deals_id, state, state.bots_to_move[0], expert)
