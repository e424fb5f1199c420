"""A backup is one zip file: a manifest, the database, and the key if the site made its own."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from django.core.management import CommandError

from batak_site.backups import drafts

MANIFEST, DATABASE, KEY = "manifest.json", "database", "secret_key"


class Manifest(msgspec.Struct, kw_only=True):
    format: Literal[1] = 1
    made_at: datetime
    vendor: Literal["sqlite", "postgresql"]
    migrations: list[tuple[str, str]]
    key_mark: str  # tells one secret key from another, and gives neither away


@contextmanager
def packing(path: Path) -> Iterator[zipfile.ZipFile]:
    if path.exists():
        raise CommandError(f"{path} exists already. Name a new file.")
    drafts.sweep(path.parent)
    with (
        drafts.new_file(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        yield archive


@contextmanager
def unpacked(path: Path, within: Path) -> Iterator[tuple[Manifest, Path]]:
    """Gives the manifest, and a folder with the rest. Unpacking checks every part's checksum."""
    drafts.sweep(within)
    with drafts.folder(within) as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
                for part in {DATABASE} | {KEY} & set(archive.namelist()):
                    (folder / part).touch(mode=0o600)
                    with archive.open(part) as source, (folder / part).open("wb") as target:
                        shutil.copyfileobj(source, target)
                        target.flush()
                        os.fsync(target.fileno())
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, msgspec.DecodeError) as error:
            raise CommandError(f"{path} is damaged, or is not from `backup`: {error}") from None
        yield manifest, folder
