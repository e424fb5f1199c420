"""The threads in which sockets use the database."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Generic, ParamSpec, TypeVar

from django.db import connection, reset_queries

from game.wording.refusals import RefusedError

P = ParamSpec("P")
R = TypeVar("R")
Key = TypeVar("Key")
Result = TypeVar("Result")

# To take a connection and check it costs as much as a move's query, so a thread keeps its own.
CONNECTION_TRUSTED_FOR = 1  # second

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
    """

    def __init__(self, work: Callable[[Collection[Key]], Result]) -> None:
        self._work = work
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
            return await in_thread(self._work, self._take_keys())

    def _take_keys(self) -> set[Key]:
        keys, self._keys, self._next = self._keys, set(), None
        return keys


class Gathered(Batched[Key, Result]):
    """In a thread of its own, and with `interval()` seconds from one batch to the next."""

    def __init__(
        self, work: Callable[[Collection[Key]], Result], interval: Callable[[], float]
    ) -> None:
        super().__init__(work)
        self._interval = interval
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="gathered")
        self._last_at = 0.0

    async def _serve(self) -> Result:
        async with self._turn:
            await asyncio.sleep(self._last_at + self._interval() - time.monotonic())
            self._last_at = time.monotonic()
            return await _run_in(self._executor, partial(self._work, self._take_keys()))
