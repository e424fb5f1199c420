"""The least that a move can cost: a bare consumer on our server and layer, which stores nothing."""

import json
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from batak_site.running import preflight, web


class Relay(AsyncWebsocketConsumer):
    def __init__(self, view: str) -> None:
        super().__init__()
        self.view = view

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)  # without Channels' thread hop

    async def connect(self) -> None:
        self.group = self.scope["path"].split("/")[2]
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send(self.view)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        event = {"type": "relay", "views": [self.view] * json.loads(text_data or "")["seats"]}
        await self.channel_layer.group_send(self.group, event)

    async def relay(self, event: dict[str, Any]) -> None:
        await self.send(event["views"][0])


def serve(port: int, view_length: int) -> None:
    empty = {"type": "view", "padding": ""}
    view = json.dumps(empty | {"padding": "x" * (view_length - len(json.dumps(empty)))})
    web.WebServer(Relay.as_asgi(view=view), preflight.listen("127.0.0.1", port)).run()
