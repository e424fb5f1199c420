from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from accounts.actions.site import note_backup
from batak_site.backups.site import back_up


class Command(BaseCommand):
    help = "Write the whole site into one file. People may play meanwhile."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or a folder to make one in")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if file.is_dir():
                file /= f"batak-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        with suppress(DatabaseError):  # A site that is not migrated yet has nowhere to note it.
            note_backup()
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 1e6:.1f} MB).")
