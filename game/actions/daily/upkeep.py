"""The daily match's work in the background. Beat asks for it, and so does a day's first try."""

import threading

from game.actions.daily import days, weeks
from game.models.daily import today

# It may take seconds, so it takes one of a worker's threads, and leaves the rest to the tables.
_one_at_a_time = threading.Lock()


def tend() -> None:
    if not _one_at_a_time.acquire(blocking=False):
        return
    try:
        days.matches_of(today())  # A day on which nobody comes is a past day like any other.
        days.let_the_expert_play()
        weeks.tally()
    finally:
        _one_at_a_time.release()
