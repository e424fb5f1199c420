"""A member at a table's socket, who behaves as the page does."""

import asyncio
import itertools
import json
import random
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Frame = dict[str, Any]

# As in connection.js, in seconds.
FIRST_RETRY, LONGEST_RETRY = 0.4, 2
SILENCE_LIMIT = 10


class Client:
    """Answers pings, sends a salt, and comes back when dropped, to the next web process.

    A move that no frame has answered is sent again over the next socket.
    """

    compression: str | None = None  # Browsers offer "deflate".

    def __init__(
        self, urls: Sequence[str], code: str, session: str, received: Callable[[Frame], None]
    ) -> None:
        self.room: Frame | None = None
        self.match: Frame | None = None
        self.pending: Frame | None = None
        self.connected_at: float | None = None  # when this socket's first frame came
        self.has_chat = False  # After a restart, the history may come much later than the game.
        self._urls = itertools.cycle(f"ws{url[4:]}/tables/{code}/socket/" for url in urls)
        self._headers = {"Cookie": f"sessionid={session}"}
        self._received = received
        self._socket: ClientConnection | None = None
        self._failures = 0
        self._heard_at = 0.0
        self._salt = secrets.token_hex(16)
        self._salted: object = None  # the match that it was last sent for, and over which socket

    async def run(self) -> None:
        """Until it is cancelled."""
        for url in self._urls:
            with suppress(OSError, WebSocketException):
                options: Any = {
                    "compression": self.compression,
                    "ping_interval": None,
                    "proxy": None,
                }
                async with connect(url, additional_headers=self._headers, **options) as socket:
                    await self._listen(socket)
            wait = min(FIRST_RETRY * 2 ** min(self._failures, 10), LONGEST_RETRY)
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1))

    async def send(self, kind: str, **fields: Any) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(json.dumps({"type": kind, **fields}))

    async def move(self, step: str, move: str) -> None:
        self.pending = {"step": step, "move": move}
        await self.send("move", **self.pending)

    async def _listen(self, socket: ClientConnection) -> None:
        self._socket, resyncing = socket, True
        watching = asyncio.create_task(self._drop_when_silent(socket))
        try:
            async for text in socket:
                self._failures, self._heard_at = 0, time.monotonic()
                self.connected_at = self.connected_at or time.monotonic()
                frame = msgspec.json.decode(text)
                await self._take(frame)
                if frame["type"] == "match":
                    if resyncing and self.pending:
                        await self.send("move", **self.pending)
                    resyncing = False
                self._received(frame)
        finally:
            watching.cancel()
            self._socket = self.connected_at = None
            self.has_chat = False

    async def _drop_when_silent(self, socket: ClientConnection) -> None:
        """A host that is cut off closes nothing."""
        self._heard_at = time.monotonic()
        while (left := self._heard_at + SILENCE_LIMIT - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
        socket.transport.abort()

    async def _take(self, frame: Frame) -> None:
        match frame["type"]:
            case "ping":
                await self.send("pong")
            case "table":
                self.room = frame
            case "chat":
                self.has_chat = True
            case "refused":
                self.pending = None
            case "match":
                self.match, view = frame, frame["view"]
                if self.pending and not (
                    view["step"] == self.pending["step"] and view["deal"]["legal"]
                ):
                    self.pending = None
                if view["shuffle"]["wants_salt"] and self._salted != (frame["match"], self._socket):
                    self._salted = frame["match"], self._socket
                    await self.send("salt", salt=self._salt)
