"""The channel layer of embedded mode."""

import asyncio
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
        # The queues belong to the sockets' loop, and only its thread may touch them.
        if self._sockets_loop is not None and self._sockets_loop.is_running():
            sending = super().group_send(group, message)
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(sending, self._sockets_loop))

    def _clean_expired(self) -> None:
        """The stock layer scans every socket for every message. Ours tidy up as they close."""
