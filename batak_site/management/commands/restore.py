from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone, translation

from batak_site import data_folder
from batak_site.backups import drafts
from batak_site.backups.archive import KEY, Manifest
from batak_site.backups.bucket import Bucket
from batak_site.backups.site import key_mark, restore
from game.operations.problems import ProblemError


class Command(BaseCommand):
    help = "Restore a backup into a new data folder or an empty database, and audit it."
    requires_system_checks = ()  # They would make a secret key, where the backup's belongs.

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="from `backup`; it is only read")
        source.add_argument(
            "--from-bucket", nargs="?", const="", metavar="NAME", help="default: the newest"
        )

    @translation.override("en")
    def handle(self, *args: Any, file: Path | None, from_bucket: str, **options: Any) -> None:
        if file and not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        try:
            manifest = restore(file) if file else self._from_bucket(from_bucket.strip())
        except OSError as error:
            raise CommandError(f"Cannot restore {file or 'that'}: {error.strerror}.") from None
        except ProblemError as problem:
            raise CommandError(str(problem)) from None
        made_at = timezone.localtime(manifest.made_at)
        self.stdout.write(f"Restored the site as it was at {made_at:%Y-%m-%d %H:%M:%S %z}.")
        if manifest.key_mark != key_mark(str(settings.SECRET_KEY)):
            self.stderr.write(
                "This SECRET_KEY is not the one that the site had. "
                "Unless you start it with that one, everybody is logged out."
            )
            kept = settings.DATA_DIR / KEY
            if kept.exists() and manifest.key_mark == key_mark(kept.read_text().strip()):
                self.stderr.write(f"The backup held it, and it is now in {kept}.")
        call_command("audit", stdout=self.stdout)

    def _from_bucket(self, wanted: str) -> Manifest:
        bucket = Bucket()
        if not (names := bucket.names()):
            raise CommandError(f"There is no backup in {bucket.url}.")
        self.stdout.write("\n  ".join([f"{bucket.url} holds:", *names]))
        if (name := wanted or names[-1]) not in names:
            raise CommandError(f"{name} is not one of those.")
        data_folder.make(settings.DATA_DIR)
        with drafts.folder(settings.DATA_DIR) as folder:
            bucket.fetch(name, folder / "draft")
            return restore(folder / "draft")
