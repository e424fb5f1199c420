"""How long members wait for a bot, on a real stack, when they are a day's first, all at once."""

import gc
import random
import tempfile
import time
from pathlib import Path
from typing import Any

import msgspec
import uvloop
from django.conf import settings

from game import bots
from game.daily import actions as daily_actions
from game.daily.models import DailyMatch, today
from game.engine.live.clock import Timing
from game.engine.views import DealView
from game.matches.clocks import schedule
from tests.bench import seeding
from tests.bench.client import Frame
from tests.bench.daily.members import OWN_IDEAS, choices
from tests.bench.load.parties import Players, Sample
from tests.bench.load.window import Usage, percentile, under_load, watch
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.waiting import wait_for

AT_ONCE = 100
SECONDS = 50  # with the warm-up, most of a deal
TRICK_PAUSE = Timing(turn=0).trick_pause


class Soloist(Players):
    """Its samples are the bots' moves: from the frame that made one due, less a trick's pause."""

    def __init__(self, site: Site, code: str, session: str, number: int, own_ideas: float) -> None:
        super().__init__(site.urls, code, [session], number)
        self._rng, self._own_ideas = random.Random(number), own_ideas
        self._bot_due: float | None = None
        self._step = ""

    def _note(self, due: float) -> None:
        """Its own moves are not timed."""

    def _see(self, frame: Frame) -> None:
        super()._see(frame)
        if frame["type"] != "match" or (view := frame["view"])["step"] == self._step:
            return
        now, deal, self._step = time.monotonic(), view["deal"], view["step"]
        if self._bot_due:
            self.samples.append(Sample(self._bot_due, (now - self._bot_due) * 1000))
        pause = TRICK_PAUSE / 1000 if deal["plays"] and not deal["trick"] else 0
        self._bot_due = now + pause if deal["to_move"] and not deal["legal"] else None

    async def _act(self) -> bool:
        [client] = self.clients
        if client.match is None:
            return False
        view = client.match["view"]
        if view["phase"] == "done":
            await client.send("next_deal")
        if not (deal := msgspec.convert(view["deal"], DealView, str_keys=True)).legal:
            return False
        [move] = choices(deal, 1, self._rng, self._own_ideas)
        self._sent_at_version = client.match["version"]
        await client.move(view["step"], str(move))
        return True


def run(
    at_once: int = AT_ONCE, seconds: int = SECONDS, own_ideas: float = OWN_IDEAS
) -> dict[str, Any]:
    bots.warm_up(settings.CACHE_DIR)
    search = {"BATAK_PRELOAD_SEARCH": "on", "BATAK_CACHE_DIR": str(settings.CACHE_DIR)}
    with (
        tempfile.TemporaryDirectory(prefix="batak-daily-") as directory,
        throwaway_servers(durable=True) as servers,
        Site(Path(directory), 1, servers.urls, **search) as site,
    ):
        seated = site.call(f"{__name__}.seat", at_once)
        parties = [Soloist(site, code, key, n, own_ideas) for n, (code, key) in enumerate(seated)]
        gc.disable()  # Or this process's own pauses would be timed as the site's.
        try:
            return uvloop.run(_watch(parties, Usage(site.pids | servers.pids), seconds))
        finally:
            gc.enable()


def seat(count: int) -> list[tuple[str, str]]:
    """Each member's table and session key."""
    daily = daily_actions.matches_of(today())["ihaleli"]
    early_bird, *members = seeding.new_members(1 + count)
    daily_actions.play(early_bird, daily)
    wait_for(_expert_has_played, "the expert's own line", timeout=180, pause=1)
    return [(daily_actions.play(member, daily).code, seeding.log_in(member)) for member in members]


def _expert_has_played() -> bool:
    """Then the worker has loaded the search, and no quicker bot answers in its place."""
    schedule.tend_daily()
    return DailyMatch.objects.exclude(expert_json="").exists()


async def _watch(parties: list[Soloist], usage: Usage, seconds: int) -> dict[str, Any]:
    async with under_load(parties):
        window = await watch(usage, seconds)
        errors = window.errors(parties).total()
    waits = window.late_ms(parties)
    return {
        "at_once": len(parties),
        "bots_moves": len(waits),
        "errors": errors,
        "p50_ms": percentile(waits, 50),
        "p99_ms": percentile(waits, 99),
        "cores_busy": round(sum(window.cpu_ms.values()) / 1000 / seconds, 2),
        "stack_cpu_ms_per_bots_move": round(sum(window.cpu_ms.values()) / len(waits), 1),
    }
