"""How much one member may ask of the sockets, and how many sockets are let in at a time."""

import asyncio
import time
import uuid
from contextlib import AsyncExitStack
from typing import Any

from channels.middleware import BaseMiddleware

MESSAGES_A_SECOND = 40
MESSAGES_IN_A_BURST = 200
FLOOD = 1_000
SOCKETS_FOR_A_MEMBER = 20
SOCKETS_FOR_VISITORS = 1_000  # for all of them together, in one process

AT_A_TIME = 64


class Pace:
    """A leaky bucket of one socket's messages. Those that are refused count too."""

    def __init__(self) -> None:
        self._level = 0.0
        self._at = time.monotonic()

    def count(self) -> None:
        now = time.monotonic()
        self._level = max(0, self._level - (now - self._at) * MESSAGES_A_SECOND) + 1
        self._at = now

    @property
    def too_fast(self) -> bool:
        return self._level > MESSAGES_IN_A_BURST

    @property
    def flooding(self) -> bool:
        return self._level > FLOOD


class Seniority:
    """Counts the member's sockets, in any process, that are newer than this one.

    The oldest gives way, so dead connections never lock a member out and nothing is stored.
    """

    def __init__(self) -> None:
        self._rank = f"{time.time_ns():020}.{uuid.uuid4().hex}"
        self._newer: set[str] = set()

    def event(self, *, is_open: bool) -> dict[str, Any]:
        return {"type": "member.socket", "rank": self._rank, "is_open": is_open}

    def note(self, event: dict[str, Any]) -> None:
        if not event["is_open"]:
            self._newer.discard(event["rank"])
        elif event["rank"] > self._rank:
            self._newer.add(event["rank"])

    @property
    def newer(self) -> int:
        return len(self._newer)


# After a restart every browser comes back at once. They are let in a few at a time.


_places = asyncio.Semaphore(AT_A_TIME)


def is_crowded() -> bool:
    """While it is, all that can wait should, so that everyone is soon playing again."""
    return _places.locked()


class FewAtATime(BaseMiddleware):
    """Let in together, they would all time out together, and come again behind their own work."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        unread = [await receive()]
        async with AsyncExitStack() as place:
            gave_up = asyncio.ensure_future(receive())  # Nothing else can come before the accept.
            place.callback(gave_up.cancel)
            await place.enter_async_context(_places)
            if not gave_up.cancel():
                return
            has_place = True

            async def receive_from_the_start() -> Any:
                return unread.pop() if unread else await receive()

            async def send_and_make_way(message: Any) -> None:
                nonlocal has_place
                if has_place and message["type"] != "websocket.accept":
                    has_place = False
                    await place.aclose()
                await send(message)

            await super().__call__(scope, receive_from_the_start, send_and_make_way)
