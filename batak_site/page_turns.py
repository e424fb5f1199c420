"""Requests for pages take turns, a few at a time.

Django gives each request a thread. When a whole room asks at once, those threads spend more on
fighting for the GIL than on their pages, and the tables' sockets wait behind them all.
"""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from channels.middleware import BaseMiddleware
from django.conf import settings
from django.db import connections

from batak_site.health import PROBES

AT_A_TIME = 2
MOST_IDLE_THREADS = 4
LONGEST_TURN = 0.2  # seconds. A slower request goes on beside the next: it may wait for a lock.


class TakingTurns(BaseMiddleware):
    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._turns = asyncio.Semaphore(AT_A_TIME)
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        is_page = scope["path"] not in PROBES and not scope["path"].startswith(settings.STATIC_URL)
        async with self._turn() if is_page else nullcontext(), self._thread():
            return await super().__call__(scope, receive, send)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        await self._turns.acquire()
        turn = asyncio.create_task(asyncio.sleep(LONGEST_TURN))
        turn.add_done_callback(lambda _: self._turns.release())
        try:
            yield
        finally:
            turn.cancel()

    @asynccontextmanager
    async def _thread(self) -> AsyncIterator[None]:
        """One that is used again still has its connection to SQLite, with the schema read."""
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "pages")
        try:
            async with ThreadSensitiveContext(executor=thread):
                yield
        except BaseException:
            _retire(thread)  # It may still be at work.
            raise
        self._idle.append(thread)
        if len(self._idle) > MOST_IDLE_THREADS:
            _retire(self._idle.pop(0))


def _retire(thread: ThreadPoolExecutor) -> None:
    thread.submit(connections.close_all)  # Or its files would stay open until a collection.
    thread.shutdown(wait=False)
