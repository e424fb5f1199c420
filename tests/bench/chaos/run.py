import asyncio
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from game.engine.games import MODES
from game.tables.models import Kind
from tests.bench.chaos import faults
from tests.bench.chaos.party import Made, Party
from tests.bench.chaos.proxy import Proxy
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.waiting import until

TIME_SCALE = 0.25  # so that a clock would run out in a long outage, if the site let it
# In seconds. The poisoned table needs a turn and five sweeps before it is cancelled.
STUCK_AFTER = 25
BETWEEN_FAULTS = 1
AT_MOST_TO_BEGIN = 120
AT_MOST_TO_END = 600

BOOKS = "tests.bench.chaos.books"

Tell = Callable[[str], None]


class Report(Struct, kw_only=True):
    faults: int
    moves_acknowledged: int
    moves_lost: int
    moves_doubled: int
    tables_stuck: int
    gold_drift: int
    recovery_s: float
    tables: int
    records: int
    records_rejected: int
    turns_lost: int
    seats_lost: int
    tables_cancelled: int
    audit_passed: bool
    recovery_s_by_fault: dict[str, float]

    @property
    def problems(self) -> list[str]:
        """Not the recovery time, which says as much of the machine as of the site."""
        expected = {
            **dict.fromkeys(("moves_lost", "moves_doubled", "tables_stuck", "gold_drift"), 0),
            **dict.fromkeys(("records_rejected", "turns_lost", "seats_lost"), 0),
            "tables_cancelled": 1,  # the one that was poisoned
            "audit_passed": True,
        }
        return [name for name, value in expected.items() if getattr(self, name) != value]


def run(tables: int, *, short: bool, break_sweep: bool, tell: Tell) -> Report:
    # Short matches, so that some are settled and begun amid the faults.
    lengths = (1,) if short else (1, 1, 1, 3, 3)
    with (
        tempfile.TemporaryDirectory(prefix="batak-chaos-") as directory,
        throwaway_servers(durable=True) as servers,
        Site(Path(directory), TIME_SCALE, servers.urls) as site,
        Proxy(site.ports) as proxy,
    ):
        site.urls = proxy.urls
        plan = faults.plan(site, servers, proxy, short=short)
        if break_sweep:
            plan = {"kill beat, for good": lambda: site.kill("beat")}
        return play_through(site, plan, tables, lengths, tell)


def play_through(
    site: Site, plan: dict[str, faults.Fault], tables: int, lengths: Sequence[int], tell: Tell
) -> Report:
    seated = site.call("tests.bench.seeding.tables", list(islice(_plans(lengths), tables + 1)))
    poisoned, *parties = (
        Party(site.urls, code, keys, seed) for seed, (code, keys) in enumerate(seated)
    )
    recoveries, stuck = asyncio.run(_play(site, parties, poisoned, plan, tell))
    found = site.call(f"{BOOKS}.read")
    log = site.log.read_text().splitlines()
    acknowledged = poisoned.acknowledged.union(*(party.acknowledged for party in parties))
    found |= _compare(acknowledged, found.pop("log"))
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


def _compare(acknowledged: Collection[Made], log: list[list[Any]]) -> dict[str, int]:
    """In one deal, a seat never rightly makes the same move twice."""
    logged = Counter(Made(*row) for row in log)
    return {
        "moves_acknowledged": len(acknowledged),
        "moves_lost": sum(move not in logged for move in acknowledged),
        "moves_doubled": logged.total() - len(logged),
    }


def _plans(lengths: Sequence[int]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every game in turn, with a member in each seat, or with bots in some."""
    for bots, mode, deals in zip(cycle((0, 1, 0, 2)), cycle(MODES), cycle(lengths)):
        choices = {"mode": mode, "speed": "calm", "length": deals, "stake": 100}
        yield MODES[mode].seats - bots, {"kind": Kind.PRIVATE, **choices}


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
