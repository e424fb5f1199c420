"""How long the lobby takes with many open tables, before and after many finished matches."""

from itertools import cycle

from django.utils import timezone

from accounts.models import Member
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

OPEN_TABLES = 1000
RUNNING_TABLES = 100
FINISHED_MATCHES = 100_000


def run() -> dict[str, Figures]:
    with scratch_database():
        _seat_members(Status.WAITING, OPEN_TABLES, free=1)
        _seat_members(Status.PLAYING, RUNNING_TABLES, free=0)
        visitor = Member.objects.create(username="Visitor")
        client = client_of(visitor)

        def figures(label: str) -> dict[str, Figures]:
            settle_database()

            def best_table() -> None:
                Table.objects.best_for(visitor, "ihaleli").first()

            return {
                f"page_{label}": measure_page(client, "/"),
                f"refresh_{label}": measure_page(client, "/tables/"),
                f"best_table_{label}": measure([best_table] * REQUESTS),
            }

        before = figures("no_finished_matches")
        _store_finished_matches()
        Seat.objects.update(seen_at=timezone.now())
        return before | figures(f"{FINISHED_MATCHES}_finished_matches")


def _seat_members(status: Status, count: int, free: int) -> None:
    modes = cycle(MODES)
    tables = Table.objects.bulk_create(Table(status=status, mode=next(modes)) for _ in range(count))
    places = [(table, seat) for table in tables for seat in range(table.game.seats - free)]
    names = [f"{status}{number}" for number in range(len(places))]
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
