import asyncio
import gc
import tempfile
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import uvloop
from django.conf import settings

from game import bots
from tests.bench.load.parties import PACE, Players, Sample
from tests.bench.load.window import Window, percentile, under_load
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.stalls import scene
from tests.bench.stalls.jobs import Jobs, Span, fetch

TABLES = 20  # ten moves a second
SECONDS_BETWEEN_PROBES = 0.25
AFTERMATH = 1  # second, for what a job has queued


def run() -> dict[str, Any]:
    bots.warm_up(settings.CACHE_DIR)
    return {"embedded": measure(on_services=False), "on_services": measure(on_services=True)}


def measure(*, on_services: bool) -> dict[str, Any]:
    variables = {
        "DJANGO_SETTINGS_MODULE": f"{__package__}.settings",
        "BATAK_PRELOAD_SEARCH": "on",
        "BATAK_CACHE_DIR": str(settings.CACHE_DIR),
    }
    with (
        tempfile.TemporaryDirectory(prefix="batak-stalls-") as directory,
        throwaway_servers(durable=True) if on_services else nullcontext() as servers,
    ):
        site = Site(Path(directory), 1, servers.urls if servers else None, **variables)
        site.manage("migrate")
        props = scene.Props(*site.call(f"{scene.__name__}.build", TABLES))
        parties = [Players(site.urls, *table, n) for n, table in enumerate(props.tables)]
        with site:
            gc.disable()  # Or this process's own pauses would be timed as the site's.
            try:
                return uvloop.run(_watch(site, parties, Jobs(site, props).in_order()))
            finally:
                gc.enable()


async def _watch(
    site: Site, parties: list[Players], jobs: dict[str, Callable[[], Span]]
) -> dict[str, Any]:
    probes: list[Sample] = []
    failures: list[float] = []
    spans = {}
    async with under_load(parties):
        probing = asyncio.create_task(_probe(site, probes, failures))
        for name, job in jobs.items():
            spans[name] = await asyncio.to_thread(job)
            await asyncio.sleep(AFTERMATH)
        await asyncio.sleep(PACE)  # for the last moves to arrive
        probing.cancel()
        errors = Window(spans["nothing"].began, time.monotonic(), {}, []).errors(parties)

    def figures(span: Span) -> dict[str, Any]:
        window = Window(span.began, span.ended + AFTERMATH, {}, [])
        moves = window.late_ms(parties)
        answers = [ms for at, ms in probes if window.began <= at < window.ended]
        return {
            "seconds": round(span.ended - span.began, 1),
            **span.counts,
            "moves": len(moves),
            "median_move_ms": percentile(moves, 50),
            "slowest_move_ms": round(max(moves)) if moves else None,
            "slowest_healthz_ms": round(max(answers)) if answers else None,
            "failed_healthz": sum(window.began <= at < window.ended for at in failures),
        }

    return {"beside": {name: figures(span) for name, span in spans.items()}, "errors": dict(errors)}


async def _probe(site: Site, probes: list[Sample], failures: list[float]) -> None:
    while True:
        asked = time.monotonic()
        try:
            await asyncio.to_thread(fetch, f"{site.url}/healthz")
        except OSError:
            failures.append(asked)
        probes.append(Sample(asked, (time.monotonic() - asked) * 1000))
        await asyncio.sleep(SECONDS_BETWEEN_PROBES)
