"""What background work may take from the tables.

A job works in short steps, each with at most one write transaction, and calls `rest` after each.
The database is its only memory, so a run can stop after any step, and the next one goes on.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from threading import Lock, Semaphore
from typing import Any

from celery import current_app
from django.db.models import QuerySet

ROWS_IN_A_STEP = 500

# In seconds. A rest outlasts its step, so that the tables have most of SQLite's one write lock,
# and of the GIL.
REST_FOR_A_SECOND = 2
SHORTEST_REST, LONGEST_REST = 0.02, 1
LONGEST_RUN = 10
BETWEEN_RUNS = 2

Work = Callable[[], None]


@dataclass
class _Run:
    job: str
    began: float
    rested: float


class _OutOfTime(BaseException):
    """Not an `Exception`, so that nothing takes it for a failure on its way out."""


_run: ContextVar[_Run] = ContextVar("run")
_lanes: dict[str, _Run] = {}


def job(lane: str) -> Callable[[Work], Work]:
    """For a Celery task. Jobs of one lane run one at a time, and so take one of a worker's threads.

    One that runs out of time, or finds another job in its lane, is sent again.
    """

    def decorate(work: Work) -> Work:
        name = f"{work.__module__}.{work.__name__}"

        @wraps(work)
        def run() -> None:
            if not _run_in(lane, name, work):
                current_app.send_task(name, countdown=BETWEEN_RUNS, ignore_result=True)

        return run

    return decorate


def _run_in(lane: str, name: str, work: Work) -> bool:
    """False if the job needs another run."""
    run = _Run(name, began=time.perf_counter(), rested=time.perf_counter())
    if (ahead := _lanes.setdefault(lane, run)) is not run:
        return ahead.job == name
    token = _run.set(run)
    try:
        work()
    except _OutOfTime:
        return False
    finally:
        _run.reset(token)
        del _lanes[lane]
    return True


@contextmanager
def if_free(lock: "Lock | Semaphore") -> Iterator[bool]:
    """Holds the lock if that takes no waiting, and tells whether it does."""
    is_free = lock.acquire(blocking=False)
    try:
        yield is_free
    finally:
        if is_free:
            lock.release()


def rest() -> None:
    """Ends a step, and the run if its time is up. Never inside a transaction.

    Outside a job it does nothing.
    """
    if run := _run.get(None):
        worked = time.perf_counter() - run.rested
        time.sleep(min(max(worked * REST_FOR_A_SECOND, SHORTEST_REST), LONGEST_REST))
        run.rested = time.perf_counter()
        if run.rested - run.began >= LONGEST_RUN:
            raise _OutOfTime


def batches(rows: QuerySet[Any], size: int = ROWS_IN_A_STEP) -> Iterator[list[Any]]:
    """Their keys, a step's worth at a time. Each step must take its own out of `rows`."""
    while keys := list(rows.order_by().values_list("pk", flat=True)[:size]):
        yield keys
        rest()


def delete(rows: QuerySet[Any], size: int = ROWS_IN_A_STEP) -> None:
    for keys in batches(rows, size):
        rows.filter(pk__in=keys).only("pk").delete()
