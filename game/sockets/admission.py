"""After a restart every browser comes back at once. They are let in a few at a time."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

from channels.middleware import BaseMiddleware

AT_A_TIME = 64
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
