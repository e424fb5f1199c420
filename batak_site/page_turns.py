"""Requests for pages take turns, a few at a time.

Django gives each request a thread. When a whole room asks at once, those threads spend more on
fighting for the GIL than on their pages, and the tables' sockets wait behind them all.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from channels.middleware import BaseMiddleware
from django.conf import settings

from batak_site.health import PROBES

AT_A_TIME = 2
LONGEST_TURN = 0.2  # seconds. A slower request goes on beside the next: it may wait for a lock.


class TakingTurns(BaseMiddleware):
    def __init__(self, inner: Any) -> None:
        super().__init__(inner)
        self._turns = asyncio.Semaphore(AT_A_TIME)
        self._idle: deque[ThreadPoolExecutor] = deque(maxlen=AT_A_TIME)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if scope["path"] in PROBES or scope["path"].startswith(settings.STATIC_URL):
            return await super().__call__(scope, receive, send)
        async with self._turn(), self._thread():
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
        async with ThreadSensitiveContext(executor=thread):
            yield
        self._idle.append(thread)  # Not after an error, when it may still be at work.
