from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from batak_site.backups.site import key_mark, restore


class Command(BaseCommand):
    help = "Restore a backup into a new data folder or an empty database, and audit it."
    requires_system_checks = ()  # They would make a secret key, where the backup's belongs.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="from `backup`; it is only read")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        try:
            manifest = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        made_at = timezone.localtime(manifest.made_at)
        self.stdout.write(f"Restored the site as it was at {made_at:%Y-%m-%d %H:%M:%S %z}.")
        if manifest.key_mark != key_mark():
            self.stderr.write(
                "This SECRET_KEY is not the one that the site had. "
                "Unless you start it with that one, everybody is logged out."
            )
        call_command("audit", stdout=self.stdout)
