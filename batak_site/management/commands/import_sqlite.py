from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from batak_site.backups.sqlite_import import import_sqlite
from batak_site.running import preflight


class Command(BaseCommand):
    help = "Copy a stopped site from its SQLite file into the empty database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as data/batak.sqlite3; it is only read")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to import into.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        preflight.migrate()
        try:
            rows = import_sqlite(file)
        except DatabaseError as error:
            raise CommandError(f"Nothing was imported: {error}") from None
        self.stdout.write(f"Copied {rows} rows, and compared each with its original.")
        call_command("audit", stdout=self.stdout)
