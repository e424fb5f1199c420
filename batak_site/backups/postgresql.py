"""Through PostgreSQL's own programs, which must be at least as new as the server."""

import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo


def dump(target: Path) -> None:
    """One snapshot, which holds up no writer."""
    _run("pg_dump", "--format=custom", "--compress=0", f"--file={target}")  # The archive does that.


def require_empty() -> None:
    if connection.introspection.table_names():
        raise CommandError(
            "The database at DATABASE_URL has tables already. Create a new one, and name it there."
        )


def load(source: Path) -> None:
    _run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(source))


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise CommandError(f"{program} is not installed. Debian has it in postgresql-client.")
    # Without our timeouts, which are for short transactions.
    known = {option.keyword.decode() for option in Conninfo.get_defaults()} - {"options"}
    given = {k: v for k, v in connection.get_connection_params().items() if k in known}
    # Not as an argument, which every user of the machine can read.
    password = {"PGPASSWORD": given.pop("password")} if "password" in given else {}
    command = [program, "--no-password", f"--dbname={make_conninfo(**given)}", *arguments]
    done = subprocess.run(
        command, env=os.environ | password, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
