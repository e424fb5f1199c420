"""`manage.py` in a checkout, and `batak` once installed."""

import atexit
import gc
import os
import sqlite3
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, connection

# Not 1, by which `audit` says that the books are wrong.
UNUSABLE_DATABASE = 2
_UNDEFINED_TABLE = "42P01"


def main() -> None:
    if sys.platform == "win32":
        sys.exit("Batak runs on Linux and macOS. On Windows, run it in WSL or Docker.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
    atexit.register(gc.freeze)  # Python's last collections would be a third of a short command.
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if (advice := _advice(error)) is None:
            raise
        sys.stderr.write(f"{advice}\n")
        sys.exit(UNUSABLE_DATABASE)


def _advice(error: DatabaseError) -> str | None:
    """None for what may be a bug, which keeps its stack trace."""
    cause, on_sqlite = error.__cause__, connection.vendor == "sqlite"
    path = connection.settings_dict["NAME"]
    database = f"{path} (in BATAK_DATA_DIR)" if on_sqlite else "The database at DATABASE_URL"
    if "no such table" in str(error) or getattr(cause, "sqlstate", "") == _UNDEFINED_TABLE:
        return f"{database} holds no site of this version. If it is the right one, run `migrate`."
    if not on_sqlite:
        return f"{database} cannot be used: {error}" if type(error) is OperationalError else None
    match getattr(cause, "sqlite_errorcode", 0) & 0xFF:  # The rest only refines the code.
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return f"{database} is damaged: {error}. Restore a backup into a new folder."
        case sqlite3.SQLITE_CANTOPEN if not settings.DATA_DIR.is_dir():
            return f"There is no folder at {settings.DATA_DIR}. Check BATAK_DATA_DIR."
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_FULL:
            return f"{database} cannot be used: {error}."
    return None


if __name__ == "__main__":
    main()
