"""The threads in which sockets use the database."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from django.conf import settings
from django.db import connection, reset_queries

from game.refusals import RefusedError

P = ParamSpec("P")
R = TypeVar("R")
Key = TypeVar("Key")
Result = TypeVar("Result")

# To take a connection and check it costs as much as a move's query, so a thread keeps its own.
CONNECTION_TRUSTED_FOR = 1  # second

# Sockets that come in a steady stream would otherwise be read for one by one.
BETWEEN_READS = 0.1 * min(1, settings.TIME_SCALE)  # seconds

# Channels' default is one shared thread, where one slow query would stall every table.
_executor = ThreadPoolExecutor(max_workers=2, thread_name_prefix="tables")
_move_executor = ThreadPoolExecutor(max_workers=2, thread_name_prefix="moves")
_vital_executor = ThreadPoolExecutor(max_workers=2, thread_name_prefix="vital")
_thread = threading.local()


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    return await _run_in(_executor, partial(function, *args, **kwargs))


async def in_move_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """A chat message or a rematch is ten times the work, and no card should queue behind them."""
    return await _run_in(_move_executor, partial(function, *args, **kwargs))


async def ahead_of_the_queue(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For signs of life. Behind a queue of moves, they would make everyone seem to have gone."""
    return await _run_in(_vital_executor, partial(function, *args, **kwargs))


def _run_in(executor: ThreadPoolExecutor, work: Callable[[], R]) -> asyncio.Future[R]:
    return asyncio.get_running_loop().run_in_executor(executor, _with_sound_connection, work)


def _with_sound_connection(work: Callable[[], R]) -> R:
    if (now := time.monotonic()) > getattr(_thread, "trusted_until", 0):
        connection.close()
        reset_queries()
        _thread.trusted_until = now + CONNECTION_TRUSTED_FOR
    try:
        return work()
    except RefusedError:
        raise
    except Exception:
        _thread.trusted_until = 0
        raise


class Batched(Generic[Key, Result]):
    """One who asks alone is served at once. Those who ask meanwhile are served together, next.

    So nobody gets what was read before they asked, and fifty sockets cost little more than one.
    From one batch to the next are at least `interval()` seconds.
    """

    def __init__(
        self,
        work: Callable[[Collection[Key]], Result],
        interval: Callable[[], float] = lambda: BETWEEN_READS,
        executor: ThreadPoolExecutor = _executor,
    ) -> None:
        self._work, self._interval, self._executor = work, interval, executor
        self._last_at = 0.0
        self._turn = asyncio.Lock()
        self._keys: set[Key] = set()
        self._next: asyncio.Task[Result] | None = None

    async def ask(self, key: Key) -> Result:
        """What came of this key, among others."""
        self._keys.add(key)
        self._next = self._next or asyncio.create_task(self._serve())
        return await asyncio.shield(self._next)  # The others still want it if this one leaves.

    async def _serve(self) -> Result:
        async with self._turn:
            await asyncio.sleep(self._last_at + self._interval() - time.monotonic())
            self._last_at = time.monotonic()
            keys, self._keys, self._next = self._keys, set(), None
            return await _run_in(self._executor, partial(self._work, keys))
