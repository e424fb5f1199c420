"""Proves a backup as a real loss would: `restore`, which ends with `audit`, into an empty site."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import psycopg
from django.db import connection
from django.utils.translation import gettext_lazy as _
from psycopg import sql

from batak_site.running import processes
from game.operations.problems import ProblemError

# The scratch site must reach neither the real one's queues nor anybody's mailbox.
_CUT_OFF = dict.fromkeys(("REDIS_URL", "EMAIL_URL", "SENTRY_DSN"), "")
_LOCALE = "SELECT datcollate, datctype FROM pg_database WHERE datname = current_database()"
_CREATE = "CREATE DATABASE {} TEMPLATE template0 ENCODING 'UTF8' LC_COLLATE {} LC_CTYPE {}"


@contextmanager
def folder(within: Path) -> Iterator[Path]:
    """Always the same one, so that a run clears away what a killed one left."""
    path = within / ".scratch"
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(mode=0o700)
    try:
        yield path
    finally:
        shutil.rmtree(path)


def prove(backup: Path) -> None:
    database = nullcontext("") if connection.vendor == "sqlite" else _database()
    with folder(backup.parent) as data, database as url:
        env = processes.environment(BATAK_DATA_DIR=str(data), DATABASE_URL=url, **_CUT_OFF)
        command = [*processes.MANAGE, "restore", str(backup)]
        run = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if run.returncode:
        _log, found, said = run.stderr.strip().rpartition("CommandError: ")
        raise ProblemError(
            _(
                "The last backup did not pass its trial restore and audit: {said} "
                "Run `batak audit` to see whether the site's own books are wrong."
            ),
            said=said if found else said.rpartition("\n")[2],
        )


@contextmanager
def _database() -> Iterator[str]:
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as server:
        name = "batak_scratch_" + re.sub(r"\W", "_", server.info.dbname, flags=re.ASCII)[:40]
        drop = sql.SQL("DROP DATABASE IF EXISTS {} WITH (FORCE)").format(sql.Identifier(name))
        [locale] = server.execute(_LOCALE).fetchall()
        try:
            server.execute(drop)
            server.execute(sql.SQL(_CREATE).format(sql.Identifier(name), *locale))
        except psycopg.errors.InsufficientPrivilege:
            raise ProblemError(
                _(
                    "Backups cannot be proved without a scratch database. "
                    "As PostgreSQL's superuser, run: ALTER ROLE {role} CREATEDB"
                ),
                role=sql.Identifier(server.info.user).as_string(server),
            ) from None
        try:
            yield re.sub(
                r"(?<=://)([^/?]*)[^?]*", rf"\1/{name}", os.environ["DATABASE_URL"], count=1
            )
        finally:
            server.execute(drop)
