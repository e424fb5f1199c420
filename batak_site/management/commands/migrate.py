import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState

from batak_site import data_folder

REPORT_EVERY = 5  # seconds


class Command(migrate.Command):
    """It may be killed at any moment, and shows that a long migration is still at work."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if connection.vendor == "sqlite":  # It makes its file, but not the folder around it.
            data_folder.make(settings.DATA_DIR)
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["plan"] or options["check_unapplied"]):
            _record_what_is_done()
        with ExitStack() as self._under_way:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_success", "unapply_success"):
            self._under_way.close()
        super().migration_progress_callback(action, migration, fake)
        if action in ("apply_start", "unapply_start"):
            if self.verbosity:
                self._under_way.enter_context(self._reporting())
            if migration.atomic:
                self._under_way.enter_context(_one_transaction())

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        def report() -> None:
            for seconds in count(REPORT_EVERY, REPORT_EVERY):
                if done.wait(REPORT_EVERY):
                    return
                self.stdout.write(f"    still at work after {seconds} s")
                self.stdout.flush()

        done, reporter = threading.Event(), threading.Thread(target=report)
        reporter.start()
        try:
            yield
        finally:
            done.set()
            reporter.join()


@contextmanager
def _one_transaction() -> Iterator[None]:
    """Django commits a migration that makes an index first, and only then records it."""
    # SQLite's schema editor needs the checks off, and cannot switch them within a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _record_what_is_done() -> None:
    """An earlier version that was killed between the two left the columns, but no record."""
    loader = MigrationLoader(connection)
    applied = loader.applied_migrations
    for key, node in loader.graph.node_map.items():
        if applied and key not in applied and all(each.key in applied for each in node.parents):
            migration = loader.graph.nodes[key]
            if migration.atomic and _has_left_its_columns(migration, loader):
                MigrationRecorder(connection).record_applied(*key)


def _has_left_its_columns(migration: Migration, loader: MigrationLoader) -> bool:
    key = (migration.app_label, migration.name)
    before, after = (_columns(loader.project_state(key, at_end=end)) for end in (False, True))
    added = after - before
    tables = {table for table, _ in added} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        found = {(table, column.name) for table in tables for column in describe(cursor, table)}
    return bool(added) and added <= found


def _columns(state: ProjectState) -> set[tuple[str, str | None]]:
    models = state.apps.get_models(include_auto_created=True)
    return {
        (model._meta.db_table, field.column)
        for model in models
        for field in model._meta.local_concrete_fields
    }
