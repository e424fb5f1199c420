"""Copies every row of an SQLite site into PostgreSQL.

dumpdata and loaddata would cut times to milliseconds, and collide with the rows that migrations
make. They would also reuse the keys of deleted members, whose wallets still go by those keys.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import Member
from game.matches.clocks.models import WEB_GAP, Uptime

SOURCE = "sqlite"
ROWS_AT_ONCE = 1_000


def import_sqlite(path: Path) -> int:
    """All or nothing. Gives the number of rows, each of which was read back and compared."""
    with _reading(path), transaction.atomic():
        _require_ready()
        every_model = apps.get_models(include_auto_created=True)
        tables = [model._meta.db_table for model in every_model]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for model in every_model:  # In any order: keys and balances are checked at the commit.
            _copy(model)
        _continue_the_keys(tables)
        return sum(map(_compare, every_model))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{path.resolve().as_uri()}?mode=ro"}
    completed = connections.configure_settings({DEFAULT_DB_ALIAS: source})
    connections.settings[SOURCE] = completed[DEFAULT_DB_ALIAS]
    try:
        with transaction.atomic(SOURCE):
            yield
    finally:
        connections[SOURCE].close()


def _require_ready() -> None:
    old, new = (MigrationRecorder(connections[alias]) for alias in (SOURCE, DEFAULT_DB_ALIAS))
    if old.applied_migrations().keys() != new.applied_migrations().keys():
        raise CommandError(
            "That file is not a database of this version of Batak. "
            "If it is of an older one, run `migrate` on it first, without DATABASE_URL."
        )
    if Uptime.objects.using(SOURCE).filter(at__gt=timezone.now() - WEB_GAP).exists():
        raise CommandError("A site is running on that file. Stop it first.")
    if Member.objects.exists():
        raise CommandError("The database at DATABASE_URL has members. Import into an empty one.")


def _copy(model: type[models.Model]) -> None:
    """In bulk, so that no `save` or signal runs: a member would be given a second wallet."""
    rows = model._base_manager.using(SOURCE).iterator(ROWS_AT_ONCE)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        model._base_manager.bulk_create(batch)


def _continue_the_keys(tables: list[str]) -> None:
    with connections[SOURCE].cursor() as source, connection.cursor() as target:
        source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        for table, last_key in source.fetchall():
            if table in tables:
                target.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last_key]
                )


def _compare(model: type[models.Model]) -> int:
    """The two databases sort text differently, so rows are matched by key."""
    rows = model._base_manager.values_list("pk", *(f.attname for f in model._meta.concrete_fields))
    originals, count = rows.using(SOURCE).iterator(ROWS_AT_ONCE), 0
    while batch := {row[0]: row for row in islice(originals, ROWS_AT_ONCE)}:
        if {row[0]: row for row in rows.filter(pk__in=batch)} != batch:
            raise CommandError(f"The copy of {model._meta.label} differs. Nothing was imported.")
        count += len(batch)
    return count
