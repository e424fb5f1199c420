import asyncio
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from batak_site.bench.chaos import faults
from batak_site.bench.chaos.party import Party
from batak_site.bench.chaos.report import Report, compare
from batak_site.bench.servers import throwaway_servers
from batak_site.bench.site import Site
from batak_site.bench.waiting import until
from game.engine.games import MODES
from game.models import Kind

TIME_SCALE = 0.25  # so that a clock would run out in a long outage, if the site let it
# In seconds. The poisoned table needs a turn and five sweeps before it is cancelled.
STUCK_AFTER = 25
BETWEEN_FAULTS = 1
AT_MOST_TO_BEGIN = 120
AT_MOST_TO_END = 600

BOOKS = "batak_site.bench.chaos.books"

Tell = Callable[[str], None]


def run(tables: int, *, short: bool, break_sweep: bool, tell: Tell) -> Report:
    # Short matches, so that some are settled and begun amid the faults.
    lengths = (1,) if short else (1, 1, 1, 3, 3)
    with (
        tempfile.TemporaryDirectory(prefix="batak-chaos-") as directory,
        throwaway_servers(durable=True) as servers,
        Site(Path(directory), TIME_SCALE, servers.urls) as site,
    ):
        seated = site.call(
            "batak_site.bench.seeding.tables", list(islice(_plans(lengths), tables + 1))
        )
        poisoned, *parties = (
            Party(site.urls, code, keys, seed) for seed, (code, keys) in enumerate(seated)
        )
        plan = faults.plan(site, servers, short=short)
        if break_sweep:
            plan = {"kill beat, for good": lambda: site.kill("beat")}
        recoveries, stuck = asyncio.run(_play(site, parties, poisoned, plan, tell))
        found = site.call(f"{BOOKS}.read")
        log = site.log.read_text().splitlines()
    acknowledged = poisoned.acknowledged.union(*(party.acknowledged for party in parties))
    found |= compare(acknowledged, found.pop("log"))
    report = Report(
        **found,
        faults=len(recoveries),
        tables=tables,
        tables_stuck=stuck,
        recovery_s=max(recoveries.values()),
        recovery_s_by_fault=recoveries,
    )
    if report.problems:
        tell("\n".join(["The end of the site's log:", *log[-40:]]))
    return report


def _plans(lengths: Sequence[int]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every game in turn, with four members, or with fewer and bots."""
    for members, mode, deals in zip(cycle((4, 3, 4, 2)), cycle(MODES), cycle(lengths)):
        choices = {"mode": mode, "speed": "calm", "length": deals, "stake": 100}
        yield members, {"kind": Kind.PRIVATE, **choices}


async def _play(
    site: Site, parties: list[Party], poisoned: Party, plan: dict[str, faults.Fault], tell: Tell
) -> tuple[dict[str, float], int]:
    """The recovery after each fault, and how many tables did not come to an end."""
    everyone = [poisoned, *parties]
    async with asyncio.TaskGroup() as group:
        begin = asyncio.Event()
        playing = [group.create_task(party.run(begin)) for party in everyone]
        await until(lambda: all(party.connected for party in everyone), AT_MOST_TO_BEGIN)
        begin.set()
        if not await until(lambda: all(party.dealt for party in everyone), AT_MOST_TO_BEGIN):
            raise TimeoutError(f"The matches did not begin:\n{site.log.read_text()}")
        await asyncio.to_thread(site.call, f"{BOOKS}.poison", poisoned.code)

        recoveries = {}
        for name, fault in plan.items():
            await asyncio.to_thread(fault)
            recoveries[name] = await _recovery(parties)
            tell(f"{name}: every table had moved after {recoveries[name]} s")
            await asyncio.sleep(BETWEEN_FAULTS)

        tell("Playing the matches to their end")
        stuck = await _finish(parties, poisoned)
        for task in playing:
            task.cancel()
    return recoveries, stuck


async def _recovery(parties: list[Party]) -> float:
    back_at = time.monotonic()
    await until(lambda: all(party.moved_at > back_at for party in parties), STUCK_AFTER)
    return round(time.monotonic() - back_at, 2)


async def _finish(parties: list[Party], poisoned: Party) -> int:
    began = time.monotonic()
    for party in parties:
        party.hurry_to_the_end()

    def unended() -> list[Party]:
        return [p for p in (poisoned, *parties) if not p.ended]

    def nothing_moves() -> bool:
        moved_at = max(began, *(party.moved_at for party in unended()))
        return time.monotonic() - moved_at > STUCK_AFTER

    await until(lambda: not unended() or nothing_moves(), AT_MOST_TO_END)
    return len(unended())
