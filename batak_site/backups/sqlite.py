import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(target: Path) -> None:
    """One read transaction, which in WAL mode holds up no writer."""
    if not _file().is_file():  # SQLite would make it.
        raise CommandError(f"There is no database at {_file()}. Check BATAK_DATA_DIR.")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(target)])
    with closing(sqlite3.connect(target)) as copy:
        if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise CommandError(f"The database is damaged: {verdict}")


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
