"""Channels' websocket consumer, less what it spends on every message."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

Source = Callable[[], Awaitable[Any]]


class LeanConsumer(AsyncWebsocketConsumer):
    """Channels makes a task for each message, and hops to the one thread that all sockets share.

    Here a socket has one task for its browser and one for the layer. Each keeps its own messages
    in order, and neither waits for the other: a member sees a card while their chat is being saved.
    """

    channel_layer: Any  # one of the site's own

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.channel_layer = scope, send, get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        try:
            with suppress(StopConsumer):
                await self.dispatch(await receive())  # Nothing is heard until it has connected.
                await self._listen_to(
                    receive, partial(self.channel_layer.receive, self.channel_name)
                )
        finally:
            await self.channel_layer.close_channel(self.channel_name)

    async def _listen_to(self, *sources: Source) -> None:
        async def listen(source: Source) -> None:
            while True:
                await self.dispatch(await source())

        listeners = [asyncio.create_task(listen(source)) for source in sources]
        try:
            await asyncio.gather(*listeners)
        finally:
            for listener in listeners:
                listener.cancel()
            await asyncio.wait(listeners)

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)

    async def send(  # type: ignore[override]  # Channels itself changes the signature.
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        # Daphne raises this between a browser's closing frame and the disconnect that it reports.
        with suppress(Disconnected):
            await super().send(text_data, bytes_data, close)
