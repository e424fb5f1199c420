"""A stretch of time under full load, and the figures that come of it."""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from batak_site.bench.load.parties import PACE, Paced, Party
from batak_site.bench.load.usage import Usage
from batak_site.bench.waiting import until

SECONDS_TO_CONNECT = 180
WARM_UP = 3 * PACE


class Window(NamedTuple):
    began: float
    ended: float
    cpu_ms: dict[str, float]

    def late_ms(self, parties: Sequence[Party]) -> list[float]:
        samples = (sample for party in parties for sample in party.samples)
        return [late_ms for due, late_ms in samples if self.began <= due < self.ended]

    def errors(self, parties: Sequence[Party]) -> Counter[str]:
        """Refusals, moves that never arrived, and sockets that were dropped."""
        errors = Counter(kind for party in parties for at, kind in party.errors if at >= self.began)
        opened = (client.connected_at for party in parties for client in party.clients)
        return errors + Counter(dropped=sum(at is None or at >= self.began for at in opened))


def percentile(values: list[float], which: int) -> float | None:
    if len(values) < 2:
        return None
    return round(statistics.quantiles(values, n=100, method="inclusive")[which - 1], 1)


@asynccontextmanager
async def under_load(parties: Sequence[Party]) -> AsyncIterator[None]:
    """Every socket is open, and the tables move at times spread evenly over the pace."""
    tasks = [asyncio.create_task(party.run()) for party in parties]
    try:
        if not await until(lambda: all(party.connected for party in parties), SECONDS_TO_CONNECT):
            raise TimeoutError("The sockets did not all open.")
        paced, now = [party for party in parties if isinstance(party, Paced)], time.monotonic()
        for number, party in enumerate(paced):
            tasks.append(asyncio.create_task(party.play(now + PACE * number / len(paced))))
        if not await until(lambda: all(party.settled for party in parties), SECONDS_TO_CONNECT):
            raise TimeoutError("The chat's history did not reach every socket.")
        await asyncio.sleep(WARM_UP)
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def watch(usage: Usage, seconds: float) -> Window:
    began, before = time.monotonic(), usage.cpu_ms()
    await asyncio.sleep(seconds)
    ended, after = time.monotonic(), usage.cpu_ms()
    await asyncio.sleep(PACE)  # for the last moves to arrive
    return Window(began, ended, {name: after[name] - before[name] for name in after})
