"""PostgreSQL and Redis, two Daphne processes, a Celery worker and beat."""

import random
from contextlib import ExitStack

import msgspec

from game.engine.records.record import Record
from game.engine.records.referee import judge
from tests.support.client import finished, play_one_move, start_match


def test_members_on_different_processes_finish_a_match_with_a_bot(start_site):
    site, rng = start_site(time_scale=0.1, services=True), random.Random(0)
    visitors = [site.visitor() for _ in range(3)]
    assert len({visitor.url for visitor in visitors}) == 2
    with ExitStack() as stack:
        _, tabs = start_match(visitors, stack)
        while not finished(tabs):
            play_one_move(tabs, rng)
    record = visitors[1].get(tabs[1].table["match"]["record_url"])
    verdict = judge(msgspec.json.decode(record, type=Record))
    assert verdict.clean
    assert [tab.view["totals"] for tab in tabs] == [list(verdict.totals)] * 3
