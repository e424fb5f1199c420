"""The members of one table, and what they were shown."""

import asyncio
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from tests.bench.client import Client, Frame

PACE = (0.4, 1.2)  # seconds from one member's move to the next
HURRIED_PACE = 0.05
DOUBLE_TAPS = 0.1


class Made(NamedTuple):
    match: str
    deal: int
    seat: int
    move: str


class Party:
    def __init__(self, urls: list[str], code: str, sessions: Sequence[str], seed: int) -> None:
        self.code = code
        self.acknowledged: set[Made] = set()
        self.moved_at = 0.0
        self._rng = random.Random(seed)
        self._pace = self._rng.uniform(*PACE)
        self._plays_on = True
        self._sent: set[Made] = set()
        self._steps: set[tuple[str, str]] = set()
        self._clients = [
            Client(urls[n % len(urls) :] + urls[: n % len(urls)], code, key, self._see)
            for n, key in enumerate(sessions, start=seed)
        ]

    @property
    def ended(self) -> bool:
        """As every member sees it, with no rematch in the air."""
        return all(
            client.room
            and client.room["table"]["status"] in ("finished", "closed")
            and client.room["table"]["rematch_closes_in"] is None
            for client in self._clients
        )

    @property
    def connected(self) -> bool:
        return all(client.room for client in self._clients)

    @property
    def dealt(self) -> bool:
        return any(step != "waiting" for _, step in self._steps)

    def hurry_to_the_end(self) -> None:
        self._pace, self._plays_on = HURRIED_PACE, False

    async def run(self, begin: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as group:
            for client in self._clients:
                group.create_task(client.run())
            await begin.wait()
            while True:
                await asyncio.sleep(self._pace)
                for client in self._clients:
                    await self._act(client)

    async def _act(self, client: Client) -> None:
        if client.room is None or (seat := client.room["seat"]) is None:
            return
        table = client.room["table"]
        if table["status"] == "waiting" and table["host"] == seat:
            await client.send("start", version=table["version"])
        elif table["status"] == "finished" and not table["seats"][seat]["wants_rematch"]:
            if self._plays_on or table["rematch_closes_in"] is not None:
                await client.send("rematch")
        elif client.match and not client.pending:
            await self._move(client, client.match)

    async def _move(self, client: Client, frame: Frame) -> None:
        view = frame["view"]
        if (deal := view["deal"]) and deal["legal"]:
            move = self._rng.choice(deal["legal"][:3])
            # A card of the open hand is stored under that hand's seat.
            seat = view["seat"] if deal["chooser"] is None else deal["to_move"][0]
            self._sent.add(Made(frame["match"], view["deal_index"], seat, move))
            for _ in range(2 if self._rng.random() < DOUBLE_TAPS else 1):
                await client.move(view["step"], move)

    def _see(self, frame: Frame) -> None:
        if frame["type"] != "match":
            return
        if (step := (frame["match"], frame["view"]["step"])) not in self._steps:
            self._steps.add(step)
            self.moved_at = time.monotonic()
        shown = self._sent.intersection(_moves_in(frame))
        self._sent -= shown
        self.acknowledged |= shown


def _moves_in(frame: Frame) -> list[Made]:
    """The protocol's only acknowledgement is a view that has the move in it."""
    if not (deal := frame["view"]["deal"]):
        return []
    moves = [
        *((seat, "pass" if bid is None else f"bid {bid}") for seat, bid in deal["calls"]),
        (deal["declarer"], f"trump {deal['trump']}"),
        *((deal["declarer"], f"bury {card}") for card in deal["buried"]),
        *((seat, f"play {card}") for seat, card in deal["plays"]),
    ]
    return [Made(frame["match"], frame["view"]["deal_index"], *move) for move in moves]
