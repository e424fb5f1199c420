"""The members of one table under load, and what they time."""

import asyncio
import itertools
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from tests.bench.client import Client, Frame

PACE = 2  # seconds from one move at a table to the next
PATIENCE = 10
SECONDS_BETWEEN_MESSAGES = 100  # in a table's chat, on average


class Sample(NamedTuple):
    due: float  # by the monotonic clock
    late_ms: float


class Error(NamedTuple):
    at: float
    kind: str


class Party:
    """Its members sit at different web processes, and make no move of their own."""

    def __init__(self, urls: list[str], code: str, sessions: Sequence[str], number: int) -> None:
        self.samples: list[Sample] = []
        self.errors: list[Error] = []
        self.clients = [
            Client(urls[n % len(urls) :] + urls[: n % len(urls)], code, session, self._see)
            for n, session in enumerate(sessions, start=number)
        ]

    @property
    def connected(self) -> bool:
        return all(client.connected_at for client in self.clients)

    @property
    def settled(self) -> bool:
        return all(client.has_chat for client in self.clients)

    async def run(self) -> None:
        await asyncio.gather(*(client.run() for client in self.clients))

    def _see(self, frame: Frame) -> None:
        if frame["type"] == "refused":
            self.errors.append(Error(time.monotonic(), frame["reason"]))

    def _note(self, due: float) -> None:
        self.samples.append(Sample(due, (time.monotonic() - due) * 1000))


class Paced(Party):
    """Times each move from when it was due, so a slow site cannot hide by slowing its players."""

    _arrived: asyncio.Future[None] | None = None

    async def play(self, first_due: float) -> None:
        for due in itertools.count(first_due, PACE):
            await asyncio.sleep(due - time.monotonic())
            if not self.connected:
                continue
            self._arrived = asyncio.get_running_loop().create_future()
            try:
                if await self._act():
                    async with asyncio.timeout(PATIENCE):  # `wait_for` may swallow a cancellation.
                        await self._arrived
                    self._note(due)
            except TimeoutError:
                self.errors.append(Error(time.monotonic(), "unanswered"))

    def _see(self, frame: Frame) -> None:
        super()._see(frame)
        if self._arrived and not self._arrived.done() and self._all_have_it(frame):
            self._arrived.set_result(None)

    async def _act(self) -> bool:
        """Whether it sent a move."""
        raise NotImplementedError

    def _all_have_it(self, latest: Frame) -> bool:
        raise NotImplementedError


class Players(Paced):
    _sent_at_version = 0

    def __init__(self, urls: list[str], code: str, sessions: Sequence[str], number: int) -> None:
        super().__init__(urls, code, sessions, number)
        # A slow site may not have shown the first tap yet, and would refuse a second.
        self._rematch_asked_after: dict[Client, str | None] = {}

    async def run(self) -> None:
        await asyncio.gather(super().run(), self._chat())

    async def _chat(self) -> None:
        while True:
            await asyncio.sleep(random.expovariate(1 / SECONDS_BETWEEN_MESSAGES))
            speaker = random.choice(self.clients)
            if speaker.match and not speaker.match["view"]["phrases_only"]:
                await speaker.send("say", text="Güzel el, eline sağlık.")

    async def _act(self) -> bool:
        for client in self.clients:
            if client.match and (deal := client.match["view"]["deal"]) and deal["legal"]:
                self._sent_at_version = client.match["version"]
                await client.move(client.match["view"]["step"], random.choice(deal["legal"][:3]))
                return True
            if (ended := _rematch_on_offer(client)) not in (
                None,
                self._rematch_asked_after.get(client),
            ):
                self._rematch_asked_after[client] = ended
                await client.send("rematch")
                await asyncio.sleep(PACE / len(self.clients) / 2)  # People do not tap all at once.
        return False

    def _all_have_it(self, latest: Frame) -> bool:
        versions = {client.match["version"] for client in self.clients if client.match}
        unanswered = any(client.pending for client in self.clients)
        return not unanswered and min(versions, default=0) > self._sent_at_version


class Relayers(Paced):
    """At the floor, which answers any message with a view for each socket."""

    _awaited = 0

    @property
    def settled(self) -> bool:
        return True

    async def _act(self) -> bool:
        self._awaited = len(self.clients)
        await random.choice(self.clients).send("move", move="play KS")
        return True

    def _all_have_it(self, latest: Frame) -> bool:
        self._awaited -= 1
        return self._awaited == 0


class Stallers(Party):
    """They let every clock run out, and time how late they hear of it."""

    _step = ""
    _due: float | None = None

    def _see(self, frame: Frame) -> None:
        super()._see(frame)
        if frame is not self.clients[0].match:
            return
        view = frame["view"]
        if self._due and view["step"] != self._step:
            self._note(self._due)
        clocks = [player["clock"]["ends_in"] for player in view["players"] if player["clock"]]
        self._step = view["step"]
        self._due = time.monotonic() + max(clocks) / 1000 if clocks else None


def _rematch_on_offer(client: Client) -> str | None:
    """The code of the match that has ended."""
    if client.room is None or client.room["seat"] is None:
        return None
    table = client.room["table"]
    return table["match"]["code"] if table["status"] == "finished" else None
