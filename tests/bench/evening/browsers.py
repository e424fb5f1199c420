"""A member's visit, and what each version's pages ask for meanwhile.

Static files are in the browser's cache. Times are the member's, in seconds, which pass `SPEED`
times as fast as real ones.
"""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import aiohttp

from tests.bench.client import Client, Frame

SPEED = 3  # Any faster, and the heartbeat would not keep up with the clocks.
THINKING = (0.5, 2.5)
BETWEEN_MESSAGES = 300
READING = {"result": 10, "match": 15, "review": 40, "board": 20, "lobby": 15}

Job = Coroutine[Any, Any, None]
Send = Callable[[Frame], Job]


class Wish(NamedTuple):
    """What a member does. The `form` of the button that they press goes to `button`."""

    arrives_at: float
    presses_at: float
    button: str
    form: dict[str, object]
    reviews: bool


async def pause(seconds: float) -> None:
    await asyncio.sleep(seconds / SPEED)


@asynccontextmanager
async def meanwhile(*jobs: Job) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = list(map(group.create_task, jobs))
        yield
        for task in tasks:
            task.cancel()


class Browser:
    def __init__(self, url: str, session: str, wish: Wish) -> None:
        self.url, self.session, self.wish = url, session, wish
        self.moves = 0
        self.path = self.page = ""
        self.heard = asyncio.Event()
        self.frames: asyncio.Queue[Frame] = asyncio.Queue()

    def connect(self) -> aiohttp.ClientSession:
        (jar := aiohttp.CookieJar(unsafe=True)).update_cookies({"sessionid": self.session})
        return aiohttp.ClientSession(self.url, cookie_jar=jar, raise_for_status=True)

    async def look_around(self) -> None:
        """Opens the pages and presses play, but never comes to the table."""
        async with self.connect() as self.http:
            for path in ("/leaderboard/", "/"):
                await self.open(path)
                await self.read(1)
            await self.open(self.wish.button, self.wish.form)

    async def visit(self) -> None:
        await pause(self.wish.arrives_at)
        async with self.connect() as self.http:
            await self.open("/")
            await self.read(self.wish.presses_at - self.wish.arrives_at)
            await self.open(self.wish.button, self.wish.form)
            self.table = Client([self.url], self.path.split("/")[2], self.session, self.hear)
            self.table.compression = "deflate"
            async with meanwhile(self.table.run(), self.chat(), self.follow_the_table()):
                match = await self.play()
                await pause(READING["result"])
            await self.open(f"/matches/{match}/")
            await self.read(READING["match"])
            if self.wish.reviews:
                await self.open(f"/matches/{match}/review/", {})
                await self.read(READING["review"])
            for name, path in (("board", "/leaderboard/"), ("lobby", "/")):
                await self.open(path)
                await self.read(READING[name])

    async def open(self, path: str, form: dict[str, object] | None = None) -> None:
        if form is not None:
            form = form | {"csrfmiddlewaretoken": self.marked('csrfmiddlewaretoken" value')[0]}
        async with self.http.request("GET" if form is None else "POST", path, data=form) as answer:
            self.path, self.page = answer.url.path, await answer.text()

    async def fetch(self, path: str) -> str:
        async with self.http.get(path) as answer:
            return await answer.text()

    async def fetch_inbox(self) -> None:
        await self.fetch("/inbox/latest/" + "?friends" * ('id="friend-cards"' in self.page))

    def marked(self, attribute: str) -> list[str]:
        return re.findall(f'{attribute}="([^"]*)"', self.page)

    @property
    def held_seat(self) -> str:
        """The table whose socket a page about a match opens, so that the seat is kept."""
        return "".join(self.marked('id="held-seat"[^>]* href'))

    async def listen(self, path: str, take: Callable[[Frame, Send], Job] | None = None) -> None:
        async with self.http.ws_connect(f"{path}socket/", compress=15) as socket:
            async for message in socket:
                if (frame := message.json())["type"] == "ping":
                    await socket.send_json({"type": "pong"})
                if take:
                    await take(frame, socket.send_json)
        raise ConnectionError(f"The socket of {path} was closed.")

    async def read(self, seconds: float) -> None:
        async with meanwhile(*self.jobs_of_the_page()):
            await pause(seconds)

    def hear(self, frame: Frame) -> None:
        self.heard.set()

    async def play(self) -> str:
        """To the end of the match, whose code it gives."""
        table = self.table
        while not (table.room and table.room["table"]["status"] == "finished"):
            await self.heard.wait()
            self.heard.clear()
            if self.legal_moves():
                await pause(random.uniform(*THINKING))
                if table.match and (legal := self.legal_moves()):
                    self.moves += 1
                    await table.move(table.match["view"]["step"], random.choice(legal[:3]))
        return str(table.room["table"]["match"]["code"])

    def legal_moves(self) -> list[str]:
        deal = self.table.match and not self.table.pending and self.table.match["view"]["deal"]
        return deal["legal"] if deal else []

    async def chat(self) -> None:
        await pause(random.uniform(0, BETWEEN_MESSAGES))
        while "practice" not in self.wish.button:
            await self.table.send("say", text="Güzel el, eline sağlık.")
            await pause(BETWEEN_MESSAGES)

    async def follow_the_table(self) -> None:
        """Whatever the table's page does besides playing."""

    def jobs_of_the_page(self) -> list[Job]:
        raise NotImplementedError


class Polling(Browser):
    """At a8f9310."""

    def jobs_of_the_page(self) -> list[Job]:
        jobs = [self.poll_inbox(), self.poll_tables(), self.poll_review()]
        return [*jobs, self.listen(self.held_seat)] if self.held_seat else jobs

    async def poll_inbox(self) -> None:
        while True:
            await self.fetch_inbox()
            await pause(5)

    async def poll_tables(self) -> None:
        while self.path == "/":
            await pause(3)
            await self.fetch("/tables/")

    async def poll_review(self) -> None:
        while 'data-state="under_way"' in self.page:
            await pause(1)
            self.page = await self.fetch(self.path)


class Watching(Browser):
    """Today. It follows game/static/game/live/watching.js."""

    def jobs_of_the_page(self) -> list[Job]:
        self.begin_watching()
        return [self.listen(self.held_seat or "/inbox/", self.take)]

    def begin_watching(self) -> None:
        self.topics: list[str] = []
        self.values: dict[str, str] = {}

    async def take(self, frame: Frame, send: Send) -> None:
        if frame["type"] == "changed" and frame["topic"] in self.topics:
            topic, value = frame["topic"], frame["value"]
            drawn = "".join(self.marked(f'data-watch="{topic}"[^>]* data-stamp'))
            before, self.values[topic] = self.values.get(topic, drawn), value
            if value != before:
                await self.react_to(*topic.split(":"))
        if (topics := self.marked("data-watch")) != self.topics:
            self.topics = topics
            await send({"type": "watch", "topics": topics})

    async def react_to(self, name: str, about: str = "") -> None:
        """The values of the lobby and the offers are themselves what the page shows."""
        if name in ("inbox", "friends"):
            await self.fetch_inbox()
        elif name in ("review", "skill"):
            self.page = await self.fetch(f"/matches/{about}/{name}/")

    def hear(self, frame: Frame) -> None:
        super().hear(frame)
        self.frames.put_nowait(frame)

    async def follow_the_table(self) -> None:
        """Its script watches the offers while it waits, and the judge once the match is over."""
        self.begin_watching()
        status = ""
        while frame := await self.frames.get():
            if frame["type"] == "table" and status != (status := frame["table"]["status"]):
                self.page = f'data-watch="offers:{self.path.split("/")[2]}"' * (status == "waiting")
                if status == "finished":
                    await self.react_to("skill", frame["table"]["match"]["code"])
            if frame["type"] in ("table", "changed"):
                await self.take(
                    frame, lambda message: self.table.send(message.pop("type"), **message)
                )
