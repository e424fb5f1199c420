"""How long the lobby takes with many open tables, before and after many finished matches."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle

from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from batak_site.bench.timing import Figures, measure
from game.models import Match, Mode, Seat, Status, Table

OPEN_TABLES = 1000
RUNNING_TABLES = 100
FINISHED_MATCHES = 100_000
REQUESTS = 200


def run() -> dict[str, Figures]:
    with _scratch_database():
        _seat_members(Status.WAITING, OPEN_TABLES, members_each=3)
        _seat_members(Status.PLAYING, RUNNING_TABLES, members_each=4)
        visitor = Member.objects.create(username="Visitor")
        client = Client(headers={"host": settings.ALLOWED_HOSTS[0].strip(".*") or "localhost"})
        client.force_login(visitor)

        def figures(label: str) -> dict[str, Figures]:
            with connection.cursor() as cursor:
                cursor.execute("ANALYZE")

            def best_table() -> None:
                Table.objects.best_for(visitor, Mode.IHALELI).first()

            return {
                f"page_{label}": measure([partial(_get, client, "/")] * REQUESTS),
                f"refresh_{label}": measure([partial(_get, client, "/tables/")] * REQUESTS),
                f"best_table_{label}": measure([best_table] * REQUESTS),
            }

        before = figures("no_finished_matches")
        _store_finished_matches()
        Seat.objects.update(seen_at=timezone.now())
        return before | figures(f"{FINISHED_MATCHES}_finished_matches")


def _get(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


@contextmanager
def _scratch_database() -> Iterator[None]:
    name = f"batak_bench_{uuid.uuid4().hex}"
    connection.settings_dict["TEST"]["NAME"] = (
        str(settings.DATA_DIR / name) if connection.vendor == "sqlite" else name
    )
    original = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)


def _seat_members(status: Status, count: int, members_each: int) -> None:
    modes = cycle(Mode)
    tables = Table.objects.bulk_create(Table(status=status, mode=next(modes)) for _ in range(count))
    names = [f"{status}{number}" for number in range(count * members_each)]
    members = Member.objects.bulk_create(
        Member(username=name, name_key=name, seen_at=timezone.now()) for name in names
    )
    Seat.objects.bulk_create(
        Seat(table=tables[index // members_each], position=index % members_each, member=member)
        for index, member in enumerate(members)
    )


def _store_finished_matches() -> None:
    closed = (Table(status=Status.CLOSED) for _ in range(FINISHED_MATCHES))
    tables = Table.objects.bulk_create(closed, batch_size=1000)
    matches = (Match(table=table, finished_at=timezone.now()) for table in tables)
    Match.objects.bulk_create(matches, batch_size=1000)
