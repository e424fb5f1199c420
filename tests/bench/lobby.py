"""What the lobby costs with few open tables and with many, and after many finished matches."""

import time
from collections.abc import Callable
from itertools import cycle

from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Member, SiteSettings
from game.engine.games import MODES
from game.matches.models import Match
from game.tables.models import Seat, Status, Table
from tests.bench.measuring import (
    REQUESTS,
    Figures,
    client_of,
    measure,
    measure_page,
    scratch_database,
    settle_database,
)

TABLES = (2, 200)  # in use, of which half wait
FINISHED_MATCHES = 100_000
RUNS = 30


def run() -> dict[str, Figures]:
    with scratch_database():
        visitor = Member.objects.create(username="Visitor")
        client, figures = client_of(visitor), {}

        def measure_all(label: str) -> None:
            settle_database()
            figures[f"page_{label}"] = _cost(client, "/")

        for total in TABLES:
            more = (total - Table.objects.count()) // 2
            _seat_members(Status.WAITING, more, free=1)
            _seat_members(Status.PLAYING, more, free=0)
            measure_all(f"{total}_tables")
        _store_finished_matches()
        measure_all(f"{FINISHED_MATCHES}_finished_matches")
        best_table = Table.objects.best_for(visitor, "ihaleli", 0, 4).first
        return figures | {"best_table": measure([best_table] * REQUESTS)}


def _cost(client: Client, path: str) -> Figures:
    """For the first to ask in a second, who builds what is shared, and for each of the next."""
    queries, figures = [], dict.fromkeys(("first_cpu_ms", "next_cpu_ms"), 0.0)

    def count(execute: Callable[..., object], *query: object) -> object:
        queries.append(query)
        return execute(*query)

    measure_page(client, path, requests=2)
    for _ in range(RUNS):
        Seat.objects.update(seen_at=timezone.now())
        cache.clear()
        SiteSettings.cached()  # A site keeps these far longer.
        for who in ("first", "next"):
            queries.clear()
            with connection.execute_wrapper(count):
                started = time.process_time()
                client.get(path)
                figures[f"{who}_cpu_ms"] += (time.process_time() - started) * 1000 / RUNS
            figures[f"{who}_queries"] = len(queries)
    return {name: round(value, 1) for name, value in figures.items()}


def _seat_members(status: Status, count: int, free: int) -> None:
    modes = cycle(MODES)
    tables = Table.objects.bulk_create(Table(status=status, mode=next(modes)) for _ in range(count))
    places = [(table, seat) for table in tables for seat in range(table.game.seats - free)]
    names = [f"{status}{table.pk}-{seat}" for table, seat in places]
    members = Member.objects.bulk_create(
        Member(username=name, name_key=name, seen_at=timezone.now()) for name in names
    )
    Seat.objects.bulk_create(
        Seat(table=table, position=seat, member=member)
        for (table, seat), member in zip(places, members, strict=True)
    )


def _store_finished_matches() -> None:
    closed = (Table(status=Status.CLOSED) for _ in range(FINISHED_MATCHES))
    tables = Table.objects.bulk_create(closed, batch_size=1000)
    matches = (Match(table=table, finished_at=timezone.now()) for table in tables)
    Match.objects.bulk_create(matches, batch_size=1000)
