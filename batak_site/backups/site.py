"""The whole site into an archive, and out of one."""

import os
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.crypto import salted_hmac

from batak_site import data_folder
from batak_site.backups import archive, postgresql, sqlite
from batak_site.backups.archive import DATABASE, KEY, MANIFEST, Manifest
from batak_site.backups.sqlite_import import import_sqlite
from batak_site.running import preflight


def back_up(path: Path) -> None:
    """Reads no model, so that a new version can back up a site that it has not migrated yet."""
    with archive.packing(path) as packed:
        with packed.open(DATABASE, "w", force_zip64=True) as part:
            _database().dump(part, scratch=path.parent)
        if not (applied := MigrationRecorder(connection).applied_migrations()):
            raise CommandError("That database holds no site. Check BATAK_DATA_DIR or DATABASE_URL.")
        vendor: Any = connection.vendor
        manifest = Manifest(
            made_at=timezone.now(),
            vendor=vendor,
            migrations=sorted(applied),
            key_mark=key_mark(str(settings.SECRET_KEY)),
        )
        packed.writestr(MANIFEST, msgspec.json.encode(manifest))
        if not os.environ.get("SECRET_KEY"):  # One from the environment is the operator's to keep.
            packed.write(settings.DATA_DIR / KEY, KEY)


def restore(path: Path) -> Manifest:
    """Into an empty database, which is then brought up to this version."""
    data_folder.make(settings.DATA_DIR)
    _database().require_empty()
    with archive.unpacked(path, within=settings.DATA_DIR) as (manifest, folder):
        _require_fit(manifest)
        if manifest.vendor == connection.vendor:
            _database().load(folder / DATABASE)
        else:
            preflight.migrate()
            import_sqlite(folder / DATABASE)
        if (folder / KEY).exists() and not (settings.DATA_DIR / KEY).exists():
            (folder / KEY).rename(settings.DATA_DIR / KEY)
    preflight.migrate()
    return manifest


def key_mark(key: str) -> str:
    return salted_hmac("backup", "", secret=key, algorithm="sha256").hexdigest()


def _require_fit(manifest: Manifest) -> None:
    theirs, ours = set(manifest.migrations), set(MigrationLoader(None).disk_migrations)
    if theirs - ours:
        raise CommandError("That backup is from a newer version of Batak. Install that one.")
    if manifest.vendor == "postgresql" and connection.vendor == "sqlite":
        raise CommandError("That backup is of PostgreSQL. Set DATABASE_URL to an empty database.")
    if manifest.vendor != connection.vendor and theirs != ours:
        raise CommandError(
            "That backup is of SQLite, from an older version. Restore it without DATABASE_URL, "
            "and then use `import_sqlite`."
        )


def _database() -> Any:
    return sqlite if connection.vendor == "sqlite" else postgresql
