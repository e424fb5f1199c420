"""How an event reaches the sockets that listen to its group.

A channel layer gives each socket a queue, and a task that waits on it. Here one task in each
process hears every event, and calls the listeners of its group one after another.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Messages = Sequence[tuple[str, Event]]  # each with its group
Listener = Callable[[Event], Awaitable[None]]


class Broadcast:
    """Within one process. batak_site/broadcast.py takes it through Redis."""

    def __init__(self) -> None:
        self.listeners: dict[str, list[Listener]] = {}  # by group
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._published: asyncio.Queue[Messages] = asyncio.Queue()
            self._task = asyncio.create_task(self._deliver())

    def listen(self, group: str, listener: Listener) -> None:
        """A listener may write to its socket. If it waited for anything, every table would."""
        self.start()
        self.listeners[group] = [*self.listeners.get(group, ()), listener]

    def forget(self, group: str, listener: Listener) -> None:
        if others := [each for each in self.listeners.pop(group) if each != listener]:
            self.listeners[group] = others

    def publish(self, messages: Messages) -> None:
        """From any thread. Nobody waits for the sockets' loop, which may be stopping."""
        if self._task and not (loop := self._task.get_loop()).is_closed():
            loop.call_soon_threadsafe(self._published.put_nowait, messages)

    def probe(self) -> None:
        """Raises if nothing could be published now."""

    async def heard(self) -> AsyncIterator[Messages]:
        while True:
            yield await self._published.get()

    async def _deliver(self) -> None:
        async for messages in self.heard():
            for group, event in messages:
                for listener in self.listeners.get(group, ()):
                    try:
                        await listener(event)
                    except Exception:
                        logger.exception("A socket failed at a %s event", event["type"])


@cache
def get_broadcast() -> Broadcast:
    backend: type[Broadcast] = import_string(settings.BROADCAST["BACKEND"])
    return backend(**settings.BROADCAST.get("OPTIONS", {}))
