"""The least that a move can cost: a bare relay on our server and Redis, which stores nothing."""

import asyncio
import json
from functools import partial
from typing import Any

from batak_site.running import preflight, web
from game.sockets.broadcast import Event, get_broadcast


async def relay(view: str, scope: Any, receive: Any, send: Any) -> None:
    async def show(event: Event) -> None:
        await send({"type": "websocket.send", "text": event["view"]})

    broadcast, group, event = get_broadcast(), scope["path"], {"type": "view", "view": view}
    await receive()
    await send({"type": "websocket.accept"})
    await show(event)
    broadcast.listen(group, show)
    while (await receive())["type"] == "websocket.receive":
        await asyncio.to_thread(broadcast.publish, [(group, event)])
    broadcast.forget(group, show)


def serve(port: int, view_length: int) -> None:
    empty = {"type": "view", "padding": ""}
    view = json.dumps(empty | {"padding": "x" * (view_length - len(json.dumps(empty)))})
    web.WebServer(partial(relay, view), preflight.listen("127.0.0.1", port)).run()
