"""A player's browser, which asks for what the pages' scripts do. It has the table's files."""

import asyncio
import json
import random
import time
import urllib.parse
import urllib.request
from typing import Any, NamedTuple

from websockets.asyncio.client import connect

from tests.bench.client import Client, Frame

PATIENCE = 120
CSRF_TOKEN = "t" * 32


class Arrival(NamedTuple):
    table: str
    called_at: float
    dealt_at: float


class _StayOnThePage(urllib.request.HTTPRedirectHandler):
    def http_error_302(self, request: Any, response: Any, *rest: Any) -> Any:
        return response


class Phone:
    _opener = urllib.request.build_opener(_StayOnThePage, urllib.request.ProxyHandler({}))

    def __init__(self, url: str, session: str, tournament: str) -> None:
        self.url, self.session, self.tournament = url, session, tournament
        self.arrivals: asyncio.Queue[Arrival] = asyncio.Queue()
        self.has_result = asyncio.Event()

    async def play(self, rest: float) -> None:
        """Until it is cancelled. Between rounds it stays at its last table."""
        table = await self._wait_on_the_page(rest)
        while True:
            table = await self._sit(table)

    async def start_round(self) -> None:
        await self._fetch(f"{self.tournament}start/", csrfmiddlewaretoken=CSRF_TOKEN)

    async def _wait_on_the_page(self, rest: float) -> str:
        await asyncio.sleep(random.uniform(0, rest))
        cookie = {"Cookie": f"sessionid={self.session}"}
        url = f"ws{self.url.removeprefix('http')}/inbox/socket/"
        code = self.tournament.split("/")[2]
        topics = ["inbox", *(f"{name}:{code}" for name in ("tournament", "arrivals", "seat"))]
        async with connect(url, additional_headers=cookie, proxy=None) as calls:
            await calls.send(json.dumps({"type": "watch", "topics": topics}))
            refreshing = asyncio.create_task(self._refresh(rest))
            try:
                while True:
                    match json.loads(await calls.recv()):
                        case {"type": "ping"}:
                            await calls.send('{"type":"pong"}')
                        case {"type": "seated", "table": str(table)}:
                            return table
                        case {"topic": topic, "value": str(table)} if topic == topics[-1] and table:
                            return table
            finally:
                refreshing.cancel()

    async def _refresh(self, rest: float) -> None:
        """As while players are still joining."""
        while True:
            await asyncio.sleep(rest * random.uniform(0.5, 1.5))
            await self._fetch(self.tournament)

    async def _sit(self, table: str) -> str:
        """Gives the next round's table."""
        called_at, has_cards = time.monotonic(), False
        await self._fetch(table)
        frames: asyncio.Queue[Frame] = asyncio.Queue()
        client = Client([self.url], table.split("/")[2], self.session, frames.put_nowait)
        listening = asyncio.create_task(client.run())
        try:
            while True:
                match await frames.get():
                    case {"type": "match", "view": {"phase": "finished"}}:
                        self.has_result.set()
                    case {"type": "match", "view": {"deal": dict()}} if not has_cards:
                        has_cards = True
                        self.arrivals.put_nowait(Arrival(table, called_at, time.monotonic()))
                    case {"type": "seated", "table": str(onward)}:
                        return onward
                    case {"type": "table", "seat": None}:
                        return (await self._fetch(f"{self.tournament}table/")).decode()
                    case {"type": "inbox"}:
                        await self._fetch("/inbox/latest/")
        finally:
            listening.cancel()

    async def _fetch(self, path: str, **form: str) -> bytes:
        """The body, or where it redirects to."""
        cookie = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}"}
        body = urllib.parse.urlencode(form).encode() or None
        request = urllib.request.Request(self.url + path, body, cookie)
        return await asyncio.to_thread(self._read, request)

    def _read(self, request: urllib.request.Request) -> bytes:
        with self._opener.open(request, timeout=PATIENCE) as response:
            return bytes(response.headers.get("Location", "").encode() or response.read())
