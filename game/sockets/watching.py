"""Tells pages when something that they show has changed, so that none has to ask.

A page names its topics over the socket that it has. One loop in each process looks at a topic for
all who watch it together, and tells each socket whatever differs from what it was last told. The
loop reads the database and not the broadcast. So no action has to announce anything, no word
can be lost, and a busy site costs a page no more frames than one for each look.
"""

import asyncio
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from django.conf import settings
from msgspec import Struct

from game import features, outages
from game.sockets.replies import encode_frame
from game.sockets.threads import in_thread

TICK = 0.2  # seconds. Those who begin to watch within one are looked after together.


class Watch(NamedTuple):
    member_id: int | None  # None for a visitor
    language: str
    about: str  # what follows the colon in "review:CODE". The page may have put anything there.


Values = Mapping[Watch, str]


class Topic(NamedTuple):
    """A package's watched.py has these by name, in `TOPICS`."""

    look: Callable[[Collection[Watch]], Values]  # One that it leaves out has the empty value.
    every: float  # seconds
    for_visitors: bool = False


class Changed(Struct, tag="changed"):
    topic: str
    value: str


class Socket(Protocol):
    language: str

    async def send(self, text_data: str) -> None: ...


def stamp(shown: object) -> str:
    """A short value that changes when `shown` does."""
    return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def members_of(watches: Collection[Watch]) -> set[int]:
    return {watch.member_id for watch in watches if watch.member_id}


@cache
def topics() -> dict[str, Topic]:
    return {
        name: topic for each in features.modules("watched") for name, topic in each.TOPICS.items()
    }


class _Watcher:
    def __init__(self, socket: Socket, member_id: int | None, topic: str) -> None:
        self.socket, self.topic = socket, topic
        self.name, _, about = topic.partition(":")
        self.watch = Watch(member_id, socket.language, about)
        self.told: str | None = None

    @property
    def is_allowed(self) -> bool:
        topic = topics().get(self.name)
        return topic is not None and (topic.for_visitors or self.watch.member_id is not None)


class Lookout:
    def __init__(self) -> None:
        self._by_socket: dict[Socket, dict[str, _Watcher]] = {}
        self._by_name: dict[str, set[_Watcher]] = defaultdict(set)
        self._new: dict[str, set[_Watcher]] = defaultdict(set)
        self._due_at: dict[str, float] = {}
        self._loop: asyncio.Task[None] | None = None

    def watch(self, socket: Socket, member_id: int | None, wanted: Collection[str]) -> None:
        """In place of what the socket watched so far."""
        before = self._by_socket.get(socket, {})
        self.leave(socket)
        for topic in wanted:
            watcher = before.get(topic) or _Watcher(socket, member_id, topic)
            if watcher.is_allowed and topic not in self._by_socket.setdefault(socket, {}):
                self._by_socket[socket][topic] = watcher
                self._by_name[watcher.name].add(watcher)
                if watcher.told is None:
                    self._new[watcher.name].add(watcher)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._keep_looking())

    def leave(self, socket: Socket) -> None:
        for watcher in self._by_socket.pop(socket, {}).values():
            self._by_name[watcher.name].discard(watcher)
            self._new[watcher.name].discard(watcher)

    async def _keep_looking(self) -> None:
        while self._by_socket:
            for name, topic in topics().items():
                watchers = self._new.pop(name, set())
                if (now := time.monotonic()) >= self._due_at.get(name, 0):
                    self._due_at[name] = now + topic.every * min(1, settings.TIME_SCALE)
                    watchers = set(self._by_name[name])
                if watchers:
                    with outages.dispensable(None, f"A look at {name}"):
                        await self._tell(topic, watchers)
            await asyncio.sleep(TICK)

    async def _tell(self, topic: Topic, watchers: set[_Watcher]) -> None:
        values = await in_thread(topic.look, {each.watch for each in watchers})
        for each in watchers:
            value = values.get(each.watch, "")
            if value != each.told and each in self._by_name[each.name]:
                each.told = value
                await each.socket.send(encode_frame(Changed(each.topic, value)))


lookout = Lookout()
