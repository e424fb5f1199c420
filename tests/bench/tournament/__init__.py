"""The largest tournament: how long its seating takes, and how soon a round's tables have cards."""

import asyncio
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import uvloop
from django.db import transaction

from game.engine.games import MODES, Game
from game.engine.moves import parse_move
from game.engine.tournament import MOST_PLAYERS, MOST_ROUNDS, Lineup, seating
from game.matches.models import Match
from game.tournaments.actions import entrants, organising
from game.tournaments.models import Tournament
from game.tournaments.views.pages import REST_MILLIS
from tests.bench import seeding
from tests.bench.measuring import Figures, summarise
from tests.bench.servers import throwaway_servers
from tests.bench.site import Site
from tests.bench.tournament.phone import PATIENCE, Phone

SECONDS_OF_BREAK = 5


def run(players: int = MOST_PLAYERS) -> dict[str, Any]:
    """With the same cards, a table deals as it starts. Otherwise it awaits its players' salts."""
    return {
        "players": players,
        "seating": {mode: _seating(game, players) for mode, game in MODES.items()},
        **{
            place: {
                "same_cards": two_rounds(players, on_services, same_cards=True),
                "own_cards": two_rounds(players, on_services, same_cards=False),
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


def two_rounds(players: int, on_services: bool, *, same_cards: bool) -> dict[str, Figures]:
    with (
        tempfile.TemporaryDirectory(prefix="batak-tournament-") as directory,
        throwaway_servers(durable=True) if on_services else nullcontext() as servers,
        Site(
            Path(directory), 1, servers.urls if servers else None, BATAK_PRELOAD_SEARCH="off"
        ) as site,
    ):
        path, organiser, sessions = site.call(f"{__name__}.gather", players, same_cards)
        return uvloop.run(_play(site, path, organiser, sessions))


@transaction.atomic
def gather(players: int, same_cards: bool) -> tuple[str, str, list[str]]:
    """A tournament's path, and the session keys of its organiser and its players."""
    organiser, *members = seeding.new_members(1 + players)
    draft = Tournament(name="Büyük gece", round_count=3, deal_count=1, same_cards=same_cards)
    tournament = organising.create(organiser, draft)
    for member in members:
        entrants.join(tournament.pk, member)
    sessions = list(map(seeding.log_in, members))
    return tournament.get_absolute_url(), seeding.log_in(organiser), sessions


def finish_round() -> None:
    while running := Match.objects.filter(finished_at=None):
        for match in running:  # One that a clock moves on meanwhile comes round again.
            seeding.play_ahead(match, lambda view: parse_move(view.legal[0]))


async def _play(site: Site, path: str, organiser: str, sessions: list[str]) -> dict[str, Figures]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * len(sessions) + 1))
    phones = [Phone(site.urls[n % len(site.urls)], key, path) for n, key in enumerate(sessions)]
    host = Phone(site.url, organiser, path)
    rest = REST_MILLIS * len(phones) / 1000
    async with asyncio.timeout(rest + PATIENCE), asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(phone.play(rest)) for phone in phones]
        await asyncio.sleep(rest + 1)  # until all are waiting
        first = await _start_round(host, phones)
        await asyncio.to_thread(site.call, f"{__name__}.finish_round")
        await asyncio.gather(*(phone.has_result.wait() for phone in phones))
        await asyncio.sleep(SECONDS_OF_BREAK)
        second = await _start_round(host, phones)
        for task in playing:
            task.cancel()
    return {"first_round": first, "second_round": second}


async def _start_round(host: Phone, phones: list[Phone]) -> Figures:
    tapped = time.monotonic()
    await host.start_round()
    answered = time.monotonic()
    arrivals = [await phone.arrivals.get() for phone in phones]
    waits = sorted(arrival.dealt_at - tapped for arrival in arrivals)
    return {
        "tables": len({arrival.table for arrival in arrivals}),
        # They start in one transaction, so the first call shows that all have.
        "tables_started_s": round(min(arrival.called_at for arrival in arrivals) - tapped, 2),
        "organiser_answered_s": round(answered - tapped, 2),
        "cards_on_half_the_phones_s": round(waits[len(waits) // 2], 2),
        "cards_on_every_phone_s": round(waits[-1], 2),
    }
