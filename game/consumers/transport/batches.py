"""A query for fifty sockets costs little more than a query for one."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Generic, TypeVar

from game.consumers.transport.threads import in_thread

Key = TypeVar("Key")
Value = TypeVar("Value")


class Batched(Generic[Key, Value]):
    """One who asks alone is served at once. Those who ask meanwhile are served together, next.

    So nobody gets what was read before they asked.
    """

    def __init__(self, read: Callable[[Collection[Key]], Mapping[Key, Value]]) -> None:
        self._read = read
        self._turn = asyncio.Lock()
        self._keys: set[Key] = set()
        self._next: asyncio.Task[Mapping[Key, Value]] | None = None

    async def read(self, key: Key) -> Mapping[Key, Value]:
        """What was found for this key, among others."""
        self._keys.add(key)
        self._next = self._next or asyncio.create_task(self._serve())
        return await asyncio.shield(self._next)  # The others still want it if this one leaves.

    async def _serve(self) -> Mapping[Key, Value]:
        async with self._turn:
            keys, self._keys, self._next = self._keys, set(), None
            return await in_thread(self._read, keys)
