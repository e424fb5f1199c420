"""What must hold before a site starts. Each failure is a plain message."""

import os
import socket
from argparse import ArgumentParser

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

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
        call_command("migrate", interactive=False, verbosity=0)
        return
    try:  # Not through the pool, which would hide the reason behind a timeout.
        direct = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise CommandError(f"PostgreSQL does not answer at DATABASE_URL: {error}") from None
    with direct:  # Django itself would let two machines migrate at once.
        direct.execute("SET lock_timeout = 0")  # The other one may take minutes.
        direct.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)
