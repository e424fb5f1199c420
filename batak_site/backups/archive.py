"""A backup is one zip file: a manifest, the database, and the key if the site made its own."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from django.core.management import CommandError

MANIFEST, DATABASE, KEY = "manifest.json", "database", "secret_key"


class Manifest(msgspec.Struct, kw_only=True):
    format: Literal[1] = 1
    made_at: datetime
    vendor: Literal["sqlite", "postgresql"]
    migrations: list[tuple[str, str]]
    key_mark: str  # tells one secret key from another, and gives neither away


@contextmanager
def packing(path: Path) -> Iterator[Path]:
    """Gives a folder to fill. The file appears only once it is whole, and for its owner's eyes."""
    if path.exists():
        raise CommandError(f"{path} exists already. Name a new file.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".batak-") as name:
        folder = Path(name)
        yield folder
        parts, draft = sorted(folder.iterdir()), folder / "draft"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for part in parts:
                    archive.write(part, part.name)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)


@contextmanager
def unpacked(path: Path, within: Path) -> Iterator[tuple[Manifest, Path]]:
    """Gives the manifest, and a folder with the rest. Unpacking checks every part's checksum."""
    with tempfile.TemporaryDirectory(dir=within, prefix=".batak-") as name:
        folder = Path(name)
        try:
            with zipfile.ZipFile(path) as archive:
                manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
                for part in {DATABASE} | {KEY} & set(archive.namelist()):
                    (folder / part).touch(mode=0o600)
                    with archive.open(part) as source, (folder / part).open("wb") as target:
                        shutil.copyfileobj(source, target)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, msgspec.DecodeError) as error:
            raise CommandError(f"{path} is damaged, or is not from `backup`: {error}") from None
        yield manifest, folder
