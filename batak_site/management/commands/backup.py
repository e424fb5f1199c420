from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import translation

from accounts.actions.site import note_backup
from batak_site.backups import bucket, nightly, retention
from batak_site.backups.site import back_up


class Command(BaseCommand):
    help = (
        "Write the whole site into one file. People may play meanwhile. Without a file, do what "
        "the site does each night: also prove the backup, copy it to the bucket, and prune."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        either = parser.add_mutually_exclusive_group()
        either.add_argument(
            "file", nargs="?", type=Path, help="a new file, or a folder to make one in"
        )
        either.add_argument(
            "--new-key", action="store_true", help="only print a key for BATAK_BACKUP_KEY"
        )

    @translation.override("en")
    def handle(self, *args: Any, file: Path | None, new_key: bool, **options: Any) -> None:
        if new_key:
            self.stdout.write(bucket.new_key())
            return
        made = _back_up_to(file) if file else nightly.run()
        self.stdout.write(f"Backed up to {made} ({made.stat().st_size / 1e6:.1f} MB).")


def _back_up_to(file: Path) -> Path:
    try:
        if file.is_dir():
            file /= retention.new_name()
        back_up(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    with suppress(DatabaseError):  # A site that is not migrated yet has nowhere to note it.
        note_backup()
    return file
