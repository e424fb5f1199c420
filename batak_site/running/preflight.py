"""What must hold before a site starts. Each failure is a plain message."""

import os
import socket
import sys
from argparse import ArgumentParser

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from batak_site import data_folder

BACKLOG = 2048  # After a restart, every browser comes back at once.
_MIGRATION_LOCK = int.from_bytes(b"batak")

_NEEDED_BY_A_STACK = {
    "DATABASE_URL": "Such as postgres://batak:password@localhost/batak",
    "REDIS_URL": "Such as redis://localhost:6379/0",
    "SECRET_KEY": data_folder.HOW_TO_MAKE_A_KEY,
    "ALLOWED_HOSTS": "The site's host names, such as batak.example.com",
}


def add_address(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="IPv4; default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    """The kernel spreads connections over the processes that share a port."""
    try:
        return socket.create_server((host, port), backlog=BACKLOG, reuse_port=shared)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. "
            "Try another port: --port 8001, or make run PORT=8001"
        ) from None


def require_stack_settings() -> None:
    unset = [
        f"{name} is not set. {hint}"
        for name, hint in _NEEDED_BY_A_STACK.items()
        if not os.environ.get(name)
    ]
    if unset:
        raise CommandError("\n".join(["Many processes need these settings.", *unset]))


def prepare() -> None:
    """Checks the proxy and the services, and brings the database up to date."""
    data_folder.make(settings.DATA_DIR)
    if settings.HTTPS and not settings.PROXIES:
        raise CommandError(
            "This site is served over HTTPS, so set BATAK_PROXIES to the address of its TLS proxy. "
            "For plain HTTP on a network that you trust, set BATAK_HTTPS=off."
        )
    if url := os.environ.get("REDIS_URL"):
        try:
            with redis.Redis.from_url(url, socket_connect_timeout=5, socket_timeout=5) as client:
                client.ping()
        except (redis.RedisError, ValueError) as error:
            raise CommandError(f"Redis does not answer at REDIS_URL: {error}") from None
    migrate()
    connection.close()


def migrate() -> None:
    if connection.vendor == "sqlite":
        _migrate()
        return
    try:  # Not through the pool, which would hide the reason behind a timeout.
        direct = psycopg.connect(**connection.get_connection_params())
    except psycopg.Error as error:
        raise CommandError(f"PostgreSQL does not answer at DATABASE_URL: {error}") from None
    with direct:  # Django itself would let two machines migrate at once.
        # A transaction's lock, since a pooler may hand the session on. It may last for minutes.
        direct.execute("SET LOCAL lock_timeout = 0")
        direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        attempt = direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        if attempt.fetchone() != (True,):
            sys.stdout.write("Another machine is migrating the database. Waiting for it.\n")
            sys.stdout.flush()
            direct.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        _migrate()


def _migrate() -> None:
    """An upgrade may take long, and so reports each step. A new site's tables are soon made."""
    loader = MigrationLoader(connection)
    applied = loader.applied_migrations.keys()
    is_upgrade = bool(applied and loader.graph.nodes.keys() - applied)
    call_command("migrate", interactive=False, verbosity=int(is_upgrade))
