"""The largest tournament: how long its seating takes, and how soon a round's tables have cards."""

import asyncio
import json
import random
import tempfile
import time
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

import uvloop
from django.db import transaction
from websockets.asyncio.client import connect

from batak_site.bench import seeding
from batak_site.bench.client import Client, Frame
from batak_site.bench.measuring import Figures, summarise
from batak_site.bench.servers import throwaway_servers
from batak_site.bench.site import Site
from game.actions.tournaments import entrants, organising
from game.engine.games import MODES, Game
from game.engine.tournament import MOST_PLAYERS, MOST_ROUNDS, Lineup, seating
from game.models import Tournament
from game.views.tournaments.pages import REST_MILLIS

PATIENCE = 120
CSRF_TOKEN = "t" * 32


def run(players: int = MOST_PLAYERS) -> dict[str, Any]:
    """With the same cards, a table deals as it starts. Otherwise it awaits its players' salts."""
    return {
        "players": players,
        "seating": {mode: _seating(game, players) for mode, game in MODES.items()},
        **{
            place: {
                "same_cards": first_round(players, on_services, same_cards=True),
                "own_cards": first_round(players, on_services, same_cards=False),
            }
            for place, on_services in (("embedded", False), ("on_services", True))
        },
    }


def _seating(game: Game, players: int) -> Figures:
    """Of each round in the longest evening."""
    past: list[list[Lineup]] = []
    millis = []
    for rounds_left in range(MOST_ROUNDS, 0, -1):
        started = time.perf_counter()
        past.append(seating.next_round(game, range(players), past, rounds_left, "benchmark"))
        millis.append((time.perf_counter() - started) * 1000)
    return summarise(millis)


def first_round(players: int, on_services: bool, *, same_cards: bool) -> Figures:
    with (
        tempfile.TemporaryDirectory(prefix="batak-tournament-") as directory,
        throwaway_servers(durable=True) if on_services else nullcontext() as servers,
        Site(
            Path(directory), 1, servers.urls if servers else None, BATAK_PRELOAD_SEARCH="off"
        ) as site,
    ):
        path, organiser, sessions = site.call(f"{__name__}.gather", players, same_cards)
        return uvloop.run(_start_round(site, path, organiser, sessions))


@transaction.atomic
def gather(players: int, same_cards: bool) -> tuple[str, str, list[str]]:
    """A tournament's path, and the session keys of its organiser and its players."""
    organiser, *members = seeding.new_members(1 + players)
    draft = Tournament(name="Büyük gece", round_count=3, deal_count=3, same_cards=same_cards)
    tournament = organising.create(organiser, draft)
    for member in members:
        entrants.join(tournament.pk, member)
    sessions = list(map(seeding.log_in, members))
    return tournament.get_absolute_url(), seeding.log_in(organiser), sessions


async def _start_round(site: Site, path: str, organiser: str, sessions: list[str]) -> Figures:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(sessions) + 1))
    phones = [Phone(site.urls[n % len(site.urls)], key) for n, key in enumerate(sessions)]
    rest = REST_MILLIS * len(phones) / 1000
    tasks = [asyncio.create_task(phone.wait_and_sit(path, rest)) for phone in phones]
    try:
        await asyncio.sleep(rest + 1)  # until all are waiting
        tapped = time.monotonic()
        await Phone(site.url, organiser).fetch(f"{path}start/", csrfmiddlewaretoken=CSRF_TOKEN)
        answered = time.monotonic()
        dealt = await asyncio.wait_for(asyncio.gather(*(each.dealt for each in phones)), PATIENCE)
    finally:
        for task in tasks:
            task.cancel()
    waits = sorted(moment - tapped for moment in dealt)
    first_seen: dict[str, float] = {}
    for phone in sorted(phones, key=lambda phone: phone.dealt.result()):
        first_seen.setdefault(phone.table, phone.dealt.result() - tapped)
    return {
        "tables": len(first_seen),
        # They start in one transaction, so the first call shows that all have.
        "tables_started_s": round(min(phone.called_at for phone in phones) - tapped, 2),
        "organiser_answered_s": round(answered - tapped, 2),
        "cards_seen_at_every_table_s": round(max(first_seen.values()), 2),
        "cards_on_half_the_phones_s": round(waits[len(waits) // 2], 2),
        "cards_on_every_phone_s": round(waits[-1], 2),
    }


class _StayOnThePage(urllib.request.HTTPRedirectHandler):
    def http_error_302(self, request: Any, response: Any, *rest: Any) -> Any:
        return response


class Phone:
    """Waits on the tournament's page as its scripts do, then opens the table's page and socket.

    A browser has the table's files by then.
    """

    _opener = urllib.request.build_opener(_StayOnThePage, urllib.request.ProxyHandler({}))

    def __init__(self, url: str, session: str) -> None:
        self.url, self.session, self.table = url, session, ""
        self.called_at = 0.0
        self.dealt: asyncio.Future[float] = asyncio.get_running_loop().create_future()

    async def wait_and_sit(self, path: str, rest: float) -> None:
        await asyncio.sleep(random.uniform(0, rest))
        cookie = {"Cookie": f"sessionid={self.session}"}
        url = f"ws{self.url.removeprefix('http')}/inbox/socket/"
        async with connect(url, additional_headers=cookie, proxy=None) as calls:
            while not self.table:
                with suppress(TimeoutError):
                    self.table = json.loads(await asyncio.wait_for(calls.recv(), rest)).get("table")
                if not self.table:
                    await self._ask_for_news(path)
        self.called_at = time.monotonic()
        await self.fetch(self.table)
        await Client([self.url], self.table.split("/")[2], self.session, self._see).run()

    async def _ask_for_news(self, path: str) -> None:
        pulse, _ = await asyncio.gather(self.fetch(f"{path}pulse/"), self.fetch("/inbox/latest/"))
        self.table = json.loads(pulse)["table"]

    def _see(self, frame: Frame) -> None:
        if frame["type"] == "match" and frame["view"]["deal"] and not self.dealt.done():
            self.dealt.set_result(time.monotonic())

    async def fetch(self, path: str, **form: str) -> bytes:
        cookie = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}"}
        body = urllib.parse.urlencode(form).encode() or None
        return await asyncio.to_thread(
            self._read, urllib.request.Request(self.url + path, body, cookie)
        )

    def _read(self, request: urllib.request.Request) -> bytes:
        with self._opener.open(request, timeout=PATIENCE) as response:
            return bytes(response.read())
