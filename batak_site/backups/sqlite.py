import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import IO

from django.core.management import CommandError
from django.db import connection

_WRITING_FAILED = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_IOERR_WRITE: errno.EIO}


def dump(target: IO[bytes], scratch: Path) -> None:
    """Through a copy that loses its name while it is empty, so a killed backup leaves nothing."""
    if not _file().is_file():  # SQLite would make it.
        raise CommandError(f"There is no database at {_file()}. Check BATAK_DATA_DIR.")
    descriptor, name = tempfile.mkstemp(dir=scratch)
    with os.fdopen(descriptor, "rb") as file, closing(sqlite3.connect(name)) as copy:
        try:
            copy.execute("PRAGMA journal_mode = OFF")
        finally:
            Path(name).unlink()
        _copy_into(copy)
        shutil.copyfileobj(file, target)


def _copy_into(copy: sqlite3.Connection) -> None:
    """One read transaction, which in WAL mode holds up no writer."""
    connection.ensure_connection()
    live = connection.connection
    with connection.wrap_database_errors:
        live.execute("BEGIN DEFERRED")
        try:
            if (verdict := live.execute("PRAGMA quick_check").fetchall()[0][0]) != "ok":
                raise CommandError(f"The database is damaged: {verdict}")
            live.backup(copy)
        except sqlite3.OperationalError as error:
            if code := _WRITING_FAILED.get(error.sqlite_errorcode):  # Only the copy is written to.
                raise OSError(code, os.strerror(code)) from None
            raise
        finally:
            live.rollback()


def require_empty() -> None:
    """An old log beside the file would be played into the restored database."""
    if any(_file().parent.glob(f"{_file().name}*")):
        raise CommandError(
            f"{_file().parent} has a database already. Stop the site and move that folder away, "
            "or name a new one with BATAK_DATA_DIR."
        )


def load(source: Path) -> None:
    source.rename(_file())


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])
