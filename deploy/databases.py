"""The site's database, on SQLite or on this server's PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deploy.settings import Settings, on_postgresql
from deploy.system import DATA, USER, as_user, install_packages, run, say

NAME = "batak"
_CREATE = f"CREATE DATABASE {NAME} OWNER {USER} TEMPLATE template0 ENCODING UTF8 LOCALE 'C.UTF-8'"


def provide_services() -> None:
    install_packages("postgresql", "redis-server")
    run("systemctl", "enable", "--now", "postgresql", "redis-server")
    if not _sql(f"SELECT 1 FROM pg_roles WHERE rolname = '{USER}'"):
        _sql(f"CREATE ROLE {USER} LOGIN CREATEDB")  # A backup is proved in a scratch database.
    if not _sql(f"SELECT 1 FROM pg_database WHERE datname = '{NAME}'"):
        _sql(_CREATE)


def is_empty(settings: Settings) -> bool:
    if on_postgresql(settings):
        return not _sql("SELECT 1 FROM pg_stat_user_tables", database=NAME)
    return not _files(NAME)


@contextmanager
def emptied(settings: Settings, *, keep: bool) -> Iterator[None]:
    """What the database held is set aside, and comes back if the block fails."""
    aside = time.strftime("batak_until_%Y%m%d_%H%M%S")
    rename, drop = (_rename, _drop) if on_postgresql(settings) else (_rename_files, drop_files)
    rename(NAME, aside)
    try:
        if on_postgresql(settings):
            _sql(_CREATE)
        yield
    except BaseException:
        drop(NAME)
        rename(aside, NAME)
        raise
    if keep:
        say(f"The former database is kept as {aside}. Delete it when you no longer need it.")
    else:
        drop(aside)


def _files(name: str) -> list[Path]:
    """SQLite keeps its log beside the database."""
    return list(DATA.glob(f"{name}.sqlite3*"))


def _rename_files(old: str, new: str) -> None:
    for file in _files(old):
        file.rename(file.with_stem(new))


def drop_files(name: str = NAME) -> None:
    for file in _files(name):
        file.unlink()


def _rename(old: str, new: str) -> None:
    _sql(f"ALTER DATABASE {old} RENAME TO {new}")


def _drop(name: str) -> None:
    _sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def _sql(statement: str, database: str = "postgres") -> str:
    psql = ("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--dbname", database)
    return run(*psql, "--command", statement, **as_user("postgres"))
