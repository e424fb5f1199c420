import asyncio
import json
import os
import random
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings

from tests.bench.evening.browsers import SPEED, Browser, Polling, Watching, Wish
from tests.bench.load.window import Usage
from tests.bench.release import RELEASE, checkout
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.waiting import wait_for

BESIDE = ("thinking", "judging")
MOST_SECONDS = 600
IN_THE_LOBBY = (15, 90)  # seconds

# How many press which button together. Bots take the seats that stay free.
PARTIES: list[tuple[int, str, dict[str, object]]] = [
    (4, "quick", {"mode": "ihaleli", "stake": 100}),
    (2, "quick", {"mode": "kozmaca", "stake": 0}),
    (1, "practice", {"mode": "ihaleli", "bot_level": "expert", "length": 3}),
    (4, "quick", {"mode": "ihaleli-partners", "stake": 100}),
    (3, "quick", {"mode": "gommeli", "stake": 100}),
    (1, "quick", {"mode": "ihaleli", "stake": 0}),
    (4, "quick", {"mode": "kozmaca", "stake": 100}),
    (1, "practice", {"mode": "kozmaca", "bot_level": "medium", "length": 3}),
]
WARMING_UP = Wish(0, 0, "/play/quick/", {"mode": "gommeli", "stake": 250}, reviews=False)
MEMBERS = sum(size for size, _, _ in PARTIES)

Figures = dict[str, Any]


class Version(NamedTuple):
    site: Site
    usage: Usage
    browsers: list[Browser]


def run(tell: Callable[[str], None]) -> Figures:
    with ExitStack() as running:
        tell(f"Starting {RELEASE} and today's code")
        roots = {Polling: checkout(), Watching: settings.BASE_DIR}
        versions = [_start(running, root, browser) for browser, root in roots.items()]
        tell("Playing the evening at both")
        release, today = asyncio.run(_play(versions))
    return {
        "members": MEMBERS,
        "errors": len(release["errors"] + today["errors"]),
        "ratio": round(today["cpu_ms_per_member"] / release["cpu_ms_per_member"], 2),
        RELEASE: release,
        "today": today,
    }


def _start(running: ExitStack, root: Path, browser: type[Browser]) -> Version:
    directory = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="batak-evening-")))
    shutil.copy(Path(__file__).with_name("metered.py"), directory)
    servers = running.enter_context(throwaway_servers(durable=True))
    site = Site(
        directory,
        1 / SPEED,
        servers.urls,
        DJANGO_SETTINGS_MODULE="metered",
        PYTHONPATH=os.pathsep.join(map(str, (root, directory))),
        BATAK_CACHE_DIR=str(settings.CACHE_DIR),
        BATAK_PRELOAD_SEARCH="on",
    )
    running.callback(site.kill)
    site.manage("migrate")
    warming = [url for url in site.urls for _ in range(3)]
    sessions = site.call("metered.prepare", MEMBERS + len(warming))
    site.start()
    asyncio.run(_warm_up([browser(url, sessions.pop(), WARMING_UP) for url in warming]))
    browsers = [
        browser(site.urls[number % len(site.urls)], session, wish)
        for number, (session, wish) in enumerate(zip(sessions, _wishes(), strict=True))
    ]
    usage = Usage(site.pids | servers.pids)
    wait_for(lambda: _counts(site, usage)[1]["expert loaded"], "the expert", MOST_SECONDS, pause=1)
    return Version(site, usage, browsers)


def _wishes() -> list[Wish]:
    """A party presses every ten seconds. One member in five asks for a review."""
    rng, wishes = random.Random(0), list[Wish]()
    for number, (size, button, form) in enumerate(PARTIES):
        for nth in range(size):
            at = IN_THE_LOBBY[1] + 10 * number + nth
            arrives_at, reviews = at - rng.uniform(*IN_THE_LOBBY), len(wishes) % 5 == 0
            wishes.append(Wish(arrives_at, at, f"/play/{button}/", form, reviews))
    return wishes


async def _warm_up(browsers: list[Browser]) -> None:
    """A process compiles its routes, templates and queries once, which is no cost of an evening."""
    for browser in browsers:
        await browser.look_around()


async def _play(versions: list[Version]) -> list[Figures]:
    async with asyncio.timeout(MOST_SECONDS):
        return await asyncio.gather(*map(_evening, versions))


async def _evening(version: Version) -> Figures:
    site, usage, browsers = version
    ms_before, times_before = await asyncio.to_thread(_counts, site, usage)
    logged = len(site.log.read_text())  # A site that is still starting fails its probes.
    await asyncio.gather(*(browser.visit() for browser in browsers))
    ms, times = await asyncio.to_thread(_counts, site, usage)
    ms, times = ms - ms_before, times - times_before
    beside = {f"{name}_ms_per_member": round(ms.pop(name, 0) / MEMBERS) for name in BESIDE}
    return {
        "errors": [
            line for line in site.log.read_text()[logged:].splitlines() if " ERROR " in line
        ],
        "moves": sum(browser.moves for browser in browsers),
        "cpu_ms_per_member": round(ms.total() / MEMBERS),
        **beside,
        "spent": {name: _account(spent, times[name]) for name, spent in ms.most_common()},
    }


def _account(ms: float, times: int) -> Figures:
    each = {"times": times, "ms_each": round(ms / times, 1)} if times else {}
    return {"ms_per_member": round(ms / MEMBERS, 1), **each}


def _counts(site: Site, usage: Usage) -> tuple[Counter[str], Counter[str]]:
    """Milliseconds and calls so far. What no account has stays under its process's name."""
    ms, times = Counter[Any](usage.cpu_ms()), Counter[str]()
    for name, pid in site.pids.items():
        (path := site.log.with_name(f"{pid}.counts")).unlink(missing_ok=True)
        os.kill(pid, signal.SIGWINCH)
        seconds, calls = json.loads(wait_for(path.read_text, f"the counts of {name}"))
        charged = {account: 1000 * each for account, each in seconds.items() if account}
        ms.update(charged | {f"rest of {name.rstrip('01')}": ms.pop(name) - sum(charged.values())})
        times.update(calls)
    return ms, times
