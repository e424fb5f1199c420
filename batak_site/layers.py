"""The channel layer of embedded mode."""

import asyncio
import math
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class InProcessChannelLayer(InMemoryChannelLayer):
    """The stock in-memory layer, made safe for Celery's threads and cheap with many sockets."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self.channels.pop(channel, None)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # Only the sockets' loop may touch the queues. Nobody waits for it: it may be stopping.
        if self._sockets_loop is not None:
            self._sockets_loop.call_soon_threadsafe(self._deliver, group, message)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            queue = self.channels.setdefault(channel, asyncio.Queue(self.get_capacity(channel)))
            with suppress(asyncio.QueueFull):  # The heartbeat resyncs a socket that fell behind.
                queue.put_nowait((math.inf, message))  # with its expiry

    def _clean_expired(self) -> None:
        """The stock layer scans every socket for every message. Ours tidy up as they close."""
