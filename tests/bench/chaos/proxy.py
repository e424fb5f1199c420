"""A proxy between the players and the site, which can die while the site itself stays well."""

import asyncio
import threading
from contextlib import suppress
from functools import partial
from typing import Self

from tests.bench.waiting import free_port

HOST = "127.0.0.1"


class Proxy:
    """While it is dead it passes nothing on, as when an uplink is cut."""

    def __init__(self, upstreams: list[int]) -> None:
        self.dead = False
        self._upstreams = {free_port(): upstream for upstream in upstreams}
        self.urls = [f"http://{HOST}:{port}" for port in self._upstreams]
        self._listening, self._done = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        if not self._listening.wait(timeout=30):
            raise TimeoutError("The proxy did not start.")
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        self._thread.join()

    async def _serve(self) -> None:
        servers = [
            await asyncio.start_server(partial(self._relay, upstream), HOST, port)
            for port, upstream in self._upstreams.items()
        ]
        self._listening.set()
        await asyncio.to_thread(self._done.wait)
        for server in servers:
            server.close()

    async def _relay(
        self, upstream: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if not self.dead:
                from_site, to_site = await asyncio.open_connection(HOST, upstream)
                await asyncio.gather(self._pipe(reader, to_site), self._pipe(from_site, writer))
        writer.close()

    async def _pipe(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await reader.read(65536):
                if not self.dead:
                    writer.write(data)
                    await writer.drain()
        writer.close()
