"""Through PostgreSQL's own programs, which must be at least as new as the server."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import psycopg
from django.core.management import CommandError
from django.db import connection
from psycopg.conninfo import make_conninfo
from psycopg.pq import Conninfo

from batak_site.postgresql.base import pooler_shares_sessions

# An older server need not be able to load a dump. Up to this client, `_fitted` sees that it can.
NEWEST_KNOWN_CLIENT = 18

_OWN_TABLES = """
    SELECT FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)
    AND relnamespace <> 'pg_catalog'::regnamespace
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
_TRIGRAMS_SCHEMA = (
    "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'"
)


def dump(target: IO[bytes], scratch: Path) -> None:
    """One snapshot, which holds up no writer."""
    _require_own_session()
    _require_restorable()
    arguments = (
        _address(),
        "--no-password",
        "--format=custom",
        "--compress=0",
    )  # The zip does that.
    with _running("pg_dump", *arguments, stdout=subprocess.PIPE) as dumping:
        shutil.copyfileobj(dumping.stdout, target)


def require_empty() -> None:
    _require_own_session()
    if _ask(_OWN_TABLES):
        raise CommandError(
            "The database at DATABASE_URL has tables already. Create a new one, and name it there."
        )


def load(source: Path) -> None:
    """The script has its own COMMIT at the very end, so one that is cut short loads nothing."""
    # Only its owner may comment on an extension, and that is often the provider.
    left_out = ("--no-owner", "--no-privileges", "--no-comments")
    reader = ("pg_restore", "--single-transaction", *left_out, "--file=-", str(source))
    writer = ("psql", _address(), "--no-password", "--no-psqlrc", "--set=ON_ERROR_STOP=1")
    with (
        _running(*reader, stdout=subprocess.PIPE) as reading,
        _running(*writer, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as writing,
        suppress(BrokenPipeError),  # psql has stopped, and says why.
        writing.stdin,
    ):
        writing.stdin.writelines(_fitted(reading.stdout))


def _fitted(script: Iterable[bytes]) -> Iterator[bytes]:
    """For this server, which may be older than the client, and have a provider's things in it."""
    known_settings = {name.encode() for (name,) in _ask("SELECT lower(name) FROM pg_settings")}
    trigrams = [f"{schema}.gin_trgm_ops".encode() for (schema,) in _ask(_TRIGRAMS_SCHEMA)]
    in_rows = False
    for line in script:
        if in_rows or line.startswith(b"COPY "):
            in_rows = line != b"\\.\n"
            yield line
        elif setting := re.match(rb"SET (\w+) = ", line):
            if setting[1] in known_settings:
                yield line
        elif line.startswith(b"CREATE SCHEMA "):
            yield line.replace(b"SCHEMA", b"SCHEMA IF NOT EXISTS", 1)
        elif line.startswith(b"CREATE EXTENSION ") and b" pg_trgm " not in line:
            yield b"DO $$ BEGIN %s EXCEPTION WHEN OTHERS THEN NULL; END $$;\n" % line  # not ours
        elif trigrams:
            yield re.sub(rb"\w+\.gin_trgm_ops", trigrams[0], line)
        else:
            yield line


def _require_own_session() -> None:
    """These programs change their session's settings, which the site would then be handed."""
    try:
        is_shared = pooler_shares_sessions(connection.get_connection_params())
    except psycopg.Error as error:
        raise CommandError(f"PostgreSQL does not answer at DATABASE_URL: {error}") from None
    if is_shared:
        raise CommandError(
            "DATABASE_URL leads to a pooler in transaction mode. "
            "For this command, set it to the address of PostgreSQL itself. "
            "For the nightly backup, put that address in BATAK_BACKUP_DATABASE_URL."
        )


def _require_restorable() -> None:
    [(server,)] = _ask("SELECT current_setting('server_version_num')::int / 10000")
    client, reader, _ = map(_version, ("pg_dump", "pg_restore", "psql"))
    if not server <= client <= min(reader, max(server, NEWEST_KNOWN_CLIENT)):
        raise CommandError(
            f"pg_dump {client} and pg_restore {reader} cannot back up and restore PostgreSQL "
            f"{server}. Install postgresql-client-{server}, and put it first on the PATH."
        )


def _version(program: str) -> int:
    with _running(program, "--version", stdout=subprocess.PIPE) as running:
        said = running.stdout.read()
    return int(re.findall(rb"\d+", said)[0])


def _ask(query: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return list(cursor.fetchall())


def _address() -> str:
    known = {option.keyword.decode() for option in Conninfo.get_defaults()} - {"password"}
    given = {k: v for k, v in connection.get_connection_params().items() if k in known}
    return f"--dbname={make_conninfo(**given)}"


@contextmanager
def _running(program: str, *arguments: str, **streams: Any) -> Iterator[Any]:
    if not shutil.which(program):
        raise CommandError(f"{program} is not installed. Debian has it in postgresql-client.")
    env = dict(os.environ)
    # Not as an argument, which every user of the machine can read.
    if password := connection.get_connection_params().get("password"):
        env["PGPASSWORD"] = password
    with tempfile.TemporaryFile("w+", errors="replace") as complaints:
        with subprocess.Popen([program, *arguments], env=env, stderr=complaints, **streams) as run:
            yield run
        if run.returncode:
            complaints.seek(0)
            raise CommandError(f"{program} failed: {complaints.read().strip()}")
