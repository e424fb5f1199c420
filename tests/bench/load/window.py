"""A stretch of time under full load, and the figures that come of it."""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple, Self

import psutil

from tests.bench.load.parties import PACE, Paced, Party
from tests.bench.waiting import until

SECONDS_TO_CONNECT = 180
WARM_UP = 3 * PACE


class Usage:
    """What the processes of a stack have used."""

    def __init__(self, pids: Mapping[str, int]) -> None:
        self._processes = {name: psutil.Process(pid) for name, pid in pids.items()}

    def cpu_ms(self) -> dict[str, float]:
        """By process, with its children, ended or not."""
        return {name: _cpu_seconds(process) * 1000 for name, process in self._processes.items()}

    def memory_kb(self, *names: str) -> int:
        return sum(self._processes[name].memory_info().rss for name in names) // 1024


def _cpu_seconds(parent: psutil.Process) -> float:
    seconds = 0.0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


class Window(NamedTuple):
    began: float
    ended: float
    cpu_ms: dict[str, float]
    memory_mb: list[dict[str, int]]  # after each minute, by process

    def late_ms(self, parties: Sequence[Party]) -> list[float]:
        samples = (sample for party in parties for sample in party.samples)
        return [late_ms for due, late_ms in samples if self.began <= due < self.ended]

    def minutes(self) -> list[Self]:
        starts = (self.began + 60 * minute for minute in range(len(self.memory_mb)))
        return [self._replace(began=start, ended=start + 60) for start in starts]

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


async def watch(usage: Usage, seconds: float, measured: Collection[str] = ()) -> Window:
    """`measured` names the processes whose memory counts."""
    began, before = time.monotonic(), usage.cpu_ms()
    memory_mb = []
    for minute in range(1, int(seconds // 60) + 1):
        await asyncio.sleep(began + 60 * minute - time.monotonic())
        memory_mb.append({name: usage.memory_kb(name) // 1024 for name in measured})
    await asyncio.sleep(began + seconds - time.monotonic())
    ended, after = time.monotonic(), usage.cpu_ms()
    await asyncio.sleep(PACE)  # for the last moves to arrive
    return Window(began, ended, {name: after[name] - before[name] for name in after}, memory_mb)
