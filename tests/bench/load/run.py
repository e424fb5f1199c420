import gc
import itertools
import resource
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import uvloop
from django.conf import settings

from batak_site.running import processes
from game import bots
from game.engine.games import MODES
from tests.bench.load.parties import Paced, Party, Players, Relayers, Stallers
from tests.bench.load.window import Usage, percentile, under_load, watch
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.waiting import listens, until, wait_for

STALLED_TABLES = 10
SECONDS_AT_THE_FLOOR = 30  # at most
SECONDS_TO_RECONNECT = 90
# After that, tables end their third match, and the search for rings needs the expert.
SECONDS_WITHOUT_THE_EXPERT = 900

Figures = dict[str, Any]


class Plan(NamedTuple):
    tables: int
    seconds: int
    bots: bool = False
    embedded: bool = False
    finished_matches: int = 0


def run(plan: Plan, tell: Callable[[str], None]) -> Figures:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as running:
        directory = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="batak-load-")))
        servers = None if plan.embedded else running.enter_context(throwaway_servers(durable=True))
        site = Site(directory, 1, servers.urls if servers else None, **_search_settings(plan))
        running.callback(site.kill)
        tell("Seating the members")
        players, stallers = _seat(site, plan)
        site.start()
        services = servers.pids if servers else {}

        tell("Playing, and then restarting the web processes")
        gc.disable()  # Or this process's own pauses would be timed as the site's.
        figures = uvloop.run(_play(site, services, players, stallers, plan.seconds))
        site.kill()
        tell("Measuring the floor")
        floor = uvloop.run(_floor(site, services, plan, _view_length(players)))
    return {"tables": plan.tables, **figures, **floor}


def _search_settings(plan: Plan) -> dict[str, str]:
    """Compiling the search, or loading it in vain, must not count as a cost of the tables."""
    if not plan.bots and plan.seconds < SECONDS_WITHOUT_THE_EXPERT:
        return {"BATAK_PRELOAD_SEARCH": "off"}
    bots.warm_up(settings.CACHE_DIR)
    return {"BATAK_PRELOAD_SEARCH": "on", "BATAK_CACHE_DIR": str(settings.CACHE_DIR)}


def _seat(site: Site, plan: Plan) -> tuple[list[Players], list[Stallers]]:
    site.manage("migrate")
    arguments = (plan.tables, plan.bots, min(STALLED_TABLES, plan.tables), plan.finished_matches)
    playing, stalling = site.call("tests.bench.load.seeding.seed", *arguments)
    return (
        [Players(site.urls, code, keys, n) for n, (code, keys) in enumerate(playing)],
        [Stallers(site.urls, code, keys, n) for n, (code, keys) in enumerate(stalling)],
    )


async def _play(
    site: Site,
    services: dict[str, int],
    players: list[Players],
    stallers: list[Stallers],
    seconds: int,
) -> Figures:
    parties: list[Party] = [*players, *stallers]
    sockets = sum(len(party.clients) for party in parties)
    usage = Usage(site.pids | services)
    at_rest_kb = usage.memory_kb(*site.web)
    async with under_load(parties):
        logged, first_kb = len(site.log.read_text()), usage.memory_kb(*site.pids)
        window = await watch(usage, seconds, site.pids)
        web_kb, last_kb = usage.memory_kb(*site.web), usage.memory_kb(*site.pids)
        errors = window.errors(parties) + Counter(
            logged=site.log.read_text()[logged:].count(" ERROR ")
        )
        reconnect_s = await _restart(site, players)
    latencies, lateness = window.late_ms(players), window.late_ms(stallers)
    moves = len(latencies) or 1
    return {
        "sockets": sockets,
        "moves": len(latencies),
        "errors": errors.total(),
        "errors_by_kind": dict(errors),
        "p50_ms": percentile(latencies, 50),
        "p99_ms": percentile(latencies, 99),
        "p99_ms_by_minute": [percentile(each.late_ms(players), 99) for each in window.minutes()],
        "cpu_ms_per_move": round(sum(window.cpu_ms.values()) / moves, 2),
        "cpu_ms_by_process": {name: round(ms / moves, 2) for name, ms in window.cpu_ms.items()},
        "kb_per_socket": round((web_kb - at_rest_kb) / sockets),
        "memory_mb": {"first": first_kb // 1024, "last": last_kb // 1024},
        "memory_mb_by_minute": [sum(each.values()) for each in window.memory_mb],
        "memory_mb_by_process": {n: [each[n] for each in window.memory_mb] for n in site.pids},
        "timeouts": len(lateness),
        "alarm_late_p99_ms": percentile(lateness, 99),
        "reconnect_s": reconnect_s,
    }


async def _restart(site: Site, players: list[Players]) -> float | None:
    """From when the new web processes listen, until every member has their view again."""
    site.kill(*site.web)
    site.launch(*site.web)
    await until(lambda: all(map(listens, site.ports)), SECONDS_TO_RECONNECT)
    back_at = time.monotonic()
    if await until(lambda: all(party.connected for party in players), SECONDS_TO_RECONNECT):
        return round(time.monotonic() - back_at, 1)
    return None


def _view_length(players: list[Players]) -> int:
    views = (client.match for party in players for client in party.clients)
    return round(statistics.mean(len(msgspec.json.encode(view)) for view in views))


async def _floor(site: Site, services: dict[str, int], plan: Plan, view_length: int) -> Figures:
    serve = "tests.bench.load.floor.serve"
    relays = [site.calling(serve, port, view_length) for port in site.ports]
    site.commands.update(zip(site.web, processes.on_own_cores(relays), strict=True))
    site.launch(*site.web)
    wait_for(lambda: all(map(listens, site.ports)), "the floor")
    games = zip(range(plan.tables), itertools.cycle(MODES.values()))
    parties: list[Paced] = [Relayers(site.urls, f"t{n}", [""] * g.seats, n) for n, g in games]
    redis = {name: pid for name, pid in services.items() if name == "redis"}
    async with under_load(parties):
        window = await watch(Usage(site.pids | redis), min(plan.seconds, SECONDS_AT_THE_FLOOR))
    latencies = window.late_ms(parties)
    return {
        "floor_cpu_ms_per_move": round(sum(window.cpu_ms.values()) / len(latencies), 2),
        "floor_p99_ms": percentile(latencies, 99),
    }
