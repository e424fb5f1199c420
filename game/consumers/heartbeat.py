"""One loop in each process, which pings its sockets, notes who answered, and resyncs laggards.

The server pings and the browser answers, because a browser slows a hidden tab's timers.
"""

import asyncio
import logging
from collections.abc import Collection
from typing import Protocol

from game import updates
from game.actions import presence
from game.consumers.threads import in_thread
from game.models import Table
from game.models.tables import heartbeat_interval

logger = logging.getLogger(__name__)

# A table's version, and its latest match's.
Versions = tuple[int, int]


class Socket(Protocol):
    code: str

    @property
    def versions(self) -> Versions: ...
    async def deliver(self, update: updates.Update) -> None: ...
    async def ping(self) -> None: ...


class Heartbeat:
    def __init__(self) -> None:
        self._sockets: set[Socket] = set()
        self._seats_heard: set[int] = set()
        self._members_heard: set[int] = set()
        self._loop: asyncio.Task[None] | None = None

    def join(self, socket: Socket) -> None:
        self._sockets.add(socket)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._run())

    def leave(self, socket: Socket) -> None:
        self._sockets.discard(socket)

    def heard(self, member_id: int, seat_id: int | None) -> None:
        self._members_heard.add(member_id)
        if seat_id is not None:
            self._seats_heard.add(seat_id)

    async def _run(self) -> None:
        while self._sockets:
            await asyncio.sleep(heartbeat_interval().total_seconds())
            try:
                await self._beat()
            except Exception:
                logger.exception("A heartbeat failed")

    async def _beat(self) -> None:
        seats, self._seats_heard = self._seats_heard, set()
        members, self._members_heard = self._members_heard, set()
        sockets = list(self._sockets)
        for socket in sockets:
            await socket.ping()
        await in_thread(presence.note_heard, seats, members)

        stored = await in_thread(_stored_versions, {socket.code for socket in sockets})
        behind = [socket for socket in sockets if socket.versions < stored[socket.code]]
        for code in {socket.code for socket in behind}:
            update = await in_thread(updates.snapshot, code)
            for socket in behind:
                if socket.code == code and socket in self._sockets:
                    await socket.deliver(update)


def _stored_versions(codes: Collection[str]) -> dict[str, Versions]:
    rows = Table.objects.filter(code__in=codes).values_list("code", "version", "match__version")
    return {code: (table, -1 if match is None else match) for code, table, match in rows}


heartbeat = Heartbeat()
