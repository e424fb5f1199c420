"""The site's database, on SQLite or on this server's PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from deploy.settings import Settings, on_postgresql
from deploy.system import DATA, USER, as_user, install_packages, run

SQLITE = "batak.sqlite3"
_CREATE = f"CREATE DATABASE batak OWNER {USER} TEMPLATE template0 ENCODING UTF8 LOCALE 'C.UTF-8'"


def provide_services() -> None:
    install_packages("postgresql", "redis-server")
    run("systemctl", "enable", "--now", "postgresql", "redis-server")
    if not _sql(f"SELECT 1 FROM pg_roles WHERE rolname = '{USER}'"):
        _sql(f"CREATE ROLE {USER} LOGIN CREATEDB")  # A backup is proved in a scratch database.
    if not _sql("SELECT 1 FROM pg_database WHERE datname = 'batak'"):
        _sql(_CREATE)


def holds_a_site(settings: Settings) -> bool:
    if on_postgresql(settings):
        return bool(_sql("SELECT to_regclass('django_migrations')", database="batak"))
    return (DATA / SQLITE).exists()


@contextmanager
def emptied(settings: Settings) -> Iterator[None]:
    """What the database held is set aside, and comes back if the block fails."""
    name, aside = "batak", f"batak_before_{time.time_ns()}"
    rename, drop = (
        (_rename_database, _drop_database)
        if on_postgresql(settings)
        else (_rename_files, drop_files)
    )
    rename(name, aside)
    try:
        if on_postgresql(settings):
            _sql(_CREATE)
        yield
    except BaseException:
        drop(name)
        rename(aside, name)
        raise
    drop(aside)


def _rename_files(old: str, new: str) -> None:
    for file in list(DATA.glob(f"{old}.sqlite3*")):
        file.rename(file.with_stem(new))


def drop_files(name: str = "batak") -> None:
    for file in list(DATA.glob(f"{name}.sqlite3*")):
        file.unlink()


def _rename_database(old: str, new: str) -> None:
    _sql(f"ALTER DATABASE {old} RENAME TO {new}")


def _drop_database(name: str) -> None:
    _sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


def _sql(statement: str, database: str = "postgres") -> str:
    psql = ("psql", "--no-psqlrc", "--tuples-only", "--no-align", "--dbname", database)
    return run(*psql, "--command", statement, **as_user("postgres"))
