"""Evenings of arrivals through the real actions: who finds company, and how long cards take.

The same people can visit a checkout that has no offers. docs/developing/tables.md says how.
"""

import statistics
from datetime import UTC, datetime

import time_machine
from django.db import transaction

from tests.bench.company.evening import HAS_OFFERS, Evening, Tally
from tests.bench.measuring import Figures, scratch_database

EVENINGS = {6: 20, 30: 4, 200: 1}  # by the number of members who come
WILLING, UNWILLING = 0.6, 0.25
# The share of visits on which one looks at the lobby's tables. They used to be below the buttons.
LOOKING = 1 if HAS_OFFERS else 0.25


def run() -> dict[str, Figures]:
    cases = [(size, WILLING, LOOKING) for size in EVENINGS]
    cases += [(6, UNWILLING, LOOKING), (6, WILLING, 0.25 if HAS_OFFERS else 1)]
    with scratch_database():
        return {
            f"{size} members, willingness {willingness}, looking {looking}": simulate(
                size, EVENINGS[size], willingness, looking
            )
            for size, willingness, looking in cases
        }


def simulate(size: int, evenings: int, willingness: float, looking: float) -> Figures:
    tally = Tally()
    for seed in range(evenings):
        start = datetime(2030, 1, 1, 17, tzinfo=UTC)
        # Nothing is committed, so no task is sent, and each evening finds an empty site.
        with time_machine.travel(start, tick=False) as clock, transaction.atomic():
            Evening(clock, tally, seed, willingness, looking).play(size)
            transaction.set_rollback(True)
    return {
        "matches": len(tally.matches),
        "matches_with_company": round(statistics.mean(tally.matches), 3),
        "deals_with_company": round(statistics.mean(tally.deals), 3),
        "median_wait_s": round(statistics.median(tally.waits), 1),
        "longest_wait_s": round(max(tally.waits), 1),
        "waits_over_20_s": round(statistics.mean(wait > 20 for wait in tally.waits), 3),
        "chosen_waits": round(tally.chosen_waits / (tally.chosen_waits + len(tally.waits)), 3),
    }
