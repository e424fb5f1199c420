"""Three loops in each process. One pings its sockets, and one notes who answered. The server pings,
because a browser slows a hidden tab's timers.

The third makes up for lost messages: it resyncs laggards, and closes sockets whose login has ended.
That can take long on a busy site, and the pings must not wait for it.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from typing import Protocol

from django.db.models import OuterRef, Subquery

from game import faults, updates
from game.actions import presence
from game.consumers import logins
from game.consumers.admission import door
from game.consumers.threads import ahead_of_the_queue, in_thread
from game.models import ChatLine, Table
from game.models.tables import heartbeat_interval

# A table's version, and its latest match's.
Versions = tuple[int, int]
Job = Callable[[], Awaitable[None]]

PINGS_AT_ONCE = 20
IN_FLIGHT = 0.25  # seconds, for an update that is not lost but on its way


class Socket(Protocol):
    code: str
    table_id: int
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
        self._loops: dict[Job, asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._sockets)

    def join(self, socket: Socket) -> None:
        self._sockets.add(socket)
        for job in (self._ping, self._note_answers, self._mend):
            if job not in self._loops or self._loops[job].done():
                self._loops[job] = asyncio.create_task(self._repeat(job))

    def leave(self, socket: Socket) -> None:
        self._sockets.discard(socket)

    def heard(self, member_id: int, seat_id: int | None) -> None:
        self._members_heard.add(member_id)
        if seat_id is not None:
            self._seats_heard.add(seat_id)

    async def _repeat(self, job: Job) -> None:
        next_at = time.monotonic() + heartbeat_interval().total_seconds()
        while self._sockets:
            await asyncio.sleep(max(0, next_at - time.monotonic()))
            next_at = time.monotonic() + heartbeat_interval().total_seconds()
            with faults.dispensable(None, "A heartbeat"):
                await job()

    async def _ping(self) -> None:
        """A few at a time over the interval, or moves would wait behind a thousand answers."""
        sockets = list(self._sockets)
        for first in range(0, len(sockets), PINGS_AT_ONCE):
            if first:
                await asyncio.sleep(
                    0.8 * heartbeat_interval().total_seconds() * PINGS_AT_ONCE / len(sockets)
                )
            for socket in self._sockets.intersection(sockets[first : first + PINGS_AT_ONCE]):
                await socket.ping()

    async def _note_answers(self) -> None:
        seats, self._seats_heard = self._seats_heard, set()
        members, self._members_heard = self._members_heard, set()
        await ahead_of_the_queue(presence.note_heard, seats, members)

    async def _mend(self) -> None:
        sockets = list(self._sockets)
        ended = await in_thread(logins.ended, {socket.login for socket in sockets})
        for socket in sockets:
            if socket.login in ended and socket in self._sockets:
                await socket.turn_away()
        await self._resync(sockets)

    async def _resync(self, sockets: list[Socket]) -> None:
        stored = await in_thread(_stored, {socket.code for socket in sockets})
        await asyncio.sleep(IN_FLIGHT)
        snapshots: dict[str, updates.Update] = {}
        for socket in sockets:
            versions, newest_line = stored[socket.code]
            with faults.contained(socket.table_id):
                if socket.versions < versions and socket.code not in snapshots:
                    snapshots[socket.code] = await in_thread(updates.snapshot, socket.code)
                if socket.versions < versions and socket in self._sockets:
                    await socket.deliver(snapshots[socket.code])
                if (
                    socket.newest_line < newest_line
                    and socket in self._sockets
                    and not door.crowded
                ):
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
