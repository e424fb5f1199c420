"""Five loops in each process. Two ping its quiet sockets, and one notes who was heard. The server
pings, because a browser slows a hidden tab's timers.

The others make up for lost messages: they resync laggards, and close sockets whose login has ended.
That can take long on a busy site, and the pings must not wait for it.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts import compiled
from game import outages
from game.chat.models import ChatLine
from game.matches.clocks import presence
from game.sockets import limits, updates
from game.sockets.member import tend_logins
from game.sockets.threads import ahead_of_the_queue, in_thread
from game.sockets.updates.chat import histories, site_status
from game.tables.models import Seat, Table, heartbeat_interval
from game.times import to_millis

if TYPE_CHECKING:
    from game.sockets.table import TableConsumer as Socket

# A table's version, and its latest match's.
Versions = tuple[int, int]
Job = Callable[[], Awaitable[None]]

PINGS_AT_ONCE = 20
PINGED_BEFORE_A_TIMEOUT = 4_000  # ms
MENDED_AT_ONCE = 20
RUSH = 16  # new sockets in a second
IN_FLIGHT = 0.25  # seconds, for an update that is not lost but on its way
# A process that is stopping closes its sockets first, and its last report must still name them.
STILL_SERVED_FOR = 10  # seconds


class Stored(NamedTuple):
    versions: Versions
    line: int  # the chat's newest


class Heartbeat:
    def __init__(self) -> None:
        self._sockets: dict[Socket, float] = {}  # when each joined
        self._seats_heard: set[int] = set()
        self._members_heard: set[int] = set()
        self._loops: dict[Job, asyncio.Task[None]] = {}
        self._served_at: dict[int, float] = {}

    def __len__(self) -> int:
        return len(self._sockets)

    def join(self, socket: Socket) -> None:
        self._sockets[socket] = time.monotonic()
        beats_between = {
            self._note_heard: 1 / 3,
            self._ping: 1,
            self._ping_before_timeouts: 1 / 3,
            self._mend: 1,
            self._tend_logins: 4,
        }
        for job, beats in beats_between.items():
            if job not in self._loops or self._loops[job].done():
                self._loops[job] = asyncio.create_task(self._repeat(job, beats))

    def leave(self, socket: Socket) -> None:
        self._sockets.pop(socket, None)

    @property
    def in_a_rush(self) -> bool:
        """As when a round starts. Their chat then costs far less if it waits for the next beat."""
        newest = list(islice(reversed(self._sockets.values()), RUSH))
        return len(newest) == RUSH and time.monotonic() - newest[-1] < 1

    def tables_served(self) -> list[int]:
        """Those with a player here. No clock waits for a spectator."""
        now = time.monotonic()
        lately = {pk: at for pk, at in self._served_at.items() if now - at < STILL_SERVED_FOR}
        self._served_at = lately | {each.table_id: now for each in self._sockets if each.seated}
        return list(self._served_at)

    def heard(self, member_id: int, seat_id: int | None) -> None:
        self._members_heard.add(member_id)
        if seat_id is not None:
            self._seats_heard.add(seat_id)

    async def _repeat(self, job: Job, beats: float) -> None:
        interval = heartbeat_interval().total_seconds() * beats
        next_at = time.monotonic() + interval
        while self._sockets:
            await asyncio.sleep(max(0, next_at - time.monotonic()))
            next_at = time.monotonic() + interval
            with outages.dispensable(None, "A heartbeat"):
                await job()

    async def _ping(self) -> None:
        """A few at a time over the interval, or moves would wait behind a thousand answers."""
        batches = _batches(list(self._sockets), PINGS_AT_ONCE)
        for batch in batches:
            for socket in self._sockets.keys() & batch:
                await socket.ping_if_quiet()
            await asyncio.sleep(0.8 * heartbeat_interval().total_seconds() / len(batches))

    async def _ping_before_timeouts(self) -> None:
        soon = to_millis(timezone.now()) + PINGED_BEFORE_A_TIMEOUT
        for socket in list(self._sockets):
            await socket.ping_if_time_runs_out(soon)

    async def _note_heard(self) -> None:
        seats, self._seats_heard = self._seats_heard, set()
        if seats:
            await ahead_of_the_queue(presence.mark_seen, Seat.objects.filter(pk__among=seats))

    async def _tend_logins(self) -> None:
        members, self._members_heard = self._members_heard, set()
        await tend_logins(list(self._sockets), members)

    async def _mend(self) -> None:
        sockets = list(self._sockets)
        stored = await in_thread(_stored, {socket.code for socket in sockets})
        await asyncio.sleep(IN_FLIGHT)
        await self._resync([each for each in sockets if each.versions < stored[each.code].versions])
        await self._retell([each for each in sockets if each.newest_line < stored[each.code].line])
        status = await in_thread(site_status)
        await self._retell([each for each in sockets if each.site_status != status])

    async def _resync(self, sockets: list[Socket]) -> None:
        for batch in _batches(sockets, MENDED_AT_ONCE):
            snapshots = await in_thread(updates.snapshots, {socket.code for socket in batch})
            for socket in self._sockets.keys() & batch:
                if snapshot := snapshots[socket.code]:
                    await socket.show(snapshot)

    async def _retell(self, sockets: list[Socket]) -> None:
        sockets.sort(key=lambda socket: socket.table_id)
        for batch in _batches(sockets, MENDED_AT_ONCE):
            if limits.is_crowded():
                return
            found = await in_thread(histories, {socket.listener for socket in batch})
            for socket in self._sockets.keys() & batch:
                with outages.contained(socket.table_id):
                    await socket.deliver_history(found[socket.listener])


def _batches(sockets: list[Socket], size: int) -> list[list[Socket]]:
    return [sockets[first : first + size] for first in range(0, len(sockets), size)]


@compiled.rows
def _versions(codes: Collection[str]) -> QuerySet[Table, Any]:
    newest = ChatLine.objects.filter(table=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    tables = Table.objects.filter(code__among=codes).annotate(line=Subquery(newest))
    return tables.values_list("code", "version", "match__version", "line")


def _stored(codes: Collection[str]) -> dict[str, Stored]:
    return {
        code: Stored((table, -1 if match is None else match), line or 0)
        for code, table, match, line in _versions(codes)
    }


heartbeat = Heartbeat()
