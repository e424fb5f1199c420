"""One loop in each process, which pings its sockets and notes who answered.

It also makes up for lost messages: it resyncs laggards, and closes sockets whose login has ended.
The server pings and the browser answers, because a browser slows a hidden tab's timers.
"""

import asyncio
import logging
from collections.abc import Collection
from typing import Protocol

from django.db.models import OuterRef, Subquery

from game import updates
from game.actions import presence
from game.consumers import logins
from game.consumers.threads import in_thread
from game.models import ChatLine, Table
from game.models.tables import heartbeat_interval

logger = logging.getLogger(__name__)

# A table's version, and its latest match's.
Versions = tuple[int, int]


class Socket(Protocol):
    code: str
    login: logins.Login
    newest_line: int

    @property
    def versions(self) -> Versions: ...
    async def deliver(self, update: updates.Update) -> None: ...
    async def send_chat_history(self) -> None: ...
    async def ping(self) -> None: ...
    async def turn_away(self) -> None: ...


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

        ended = await in_thread(logins.ended, {socket.login for socket in sockets})
        for socket in sockets:
            if socket.login in ended and socket in self._sockets:
                await socket.turn_away()
        await self._resync(sockets)

    async def _resync(self, sockets: list[Socket]) -> None:
        stored = await in_thread(_stored, {socket.code for socket in sockets})
        snapshots: dict[str, updates.Update] = {}
        for socket in sockets:
            versions, newest_line = stored[socket.code]
            if socket.versions < versions and socket.code not in snapshots:
                snapshots[socket.code] = await in_thread(updates.snapshot, socket.code)
            if socket.versions < versions and socket in self._sockets:
                await socket.deliver(snapshots[socket.code])
            if socket.newest_line < newest_line and socket in self._sockets:
                await socket.send_chat_history()


def _stored(codes: Collection[str]) -> dict[str, tuple[Versions, int]]:
    """Each table's versions, and its newest chat line."""
    newest = ChatLine.objects.filter(table=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    tables = Table.objects.filter(code__in=codes).annotate(line=Subquery(newest))
    return {
        code: ((table, -1 if match is None else match), line or 0)
        for code, table, match, line in tables.values_list(
            "code", "version", "match__version", "line"
        )
    }


heartbeat = Heartbeat()
