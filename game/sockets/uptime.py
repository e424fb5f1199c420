"""Shows the sweep that this process can serve: its loop runs, and Redis and the database answer."""

import asyncio
import logging
from typing import Any

from channels.middleware import BaseMiddleware

from game.matches.clocks import uptime
from game.matches.clocks.models import WEB_INTERVAL
from game.sockets.broadcast import get_broadcast
from game.sockets.heartbeat import heartbeat
from game.sockets.replies import Close
from game.sockets.threads import ahead_of_the_queue

logger = logging.getLogger(__name__)


def _beat(name: str | None, sockets: int, tables: list[int]) -> str:
    get_broadcast().probe()
    return uptime.note_web(name, sockets, tables)


class UptimeReporter:
    def __init__(self) -> None:
        self.failing = False
        self._loop: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._loop is None or self._loop.done():
            self._loop = asyncio.ensure_future(self._run())

    async def _run(self) -> None:
        name = None
        while True:
            try:
                tables = heartbeat.tables_served()
                name = await ahead_of_the_queue(_beat, name, len(heartbeat), tables)
            except Exception as error:
                if not self.failing:
                    logger.error("Out of service", exc_info=error)
                self.failing = True
            else:
                if self.failing:
                    logger.warning("In service again")
                self.failing = False
            await asyncio.sleep(WEB_INTERVAL.total_seconds())


reporter = UptimeReporter()


class CloseInOutage(BaseMiddleware):
    """While the database or Redis is away, new sockets get the code that means "try again"."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        reporter.start()
        if reporter.failing:
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": Close.UNAVAILABLE.value})
        else:
            await super().__call__(scope, receive, send)
