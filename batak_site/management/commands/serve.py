import socket
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from batak_site import embedded
from batak_site.asgi import application


class Command(BaseCommand):
    help = "Bring the database up to date, and run the whole site in this one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        _require_free(host, port)
        call_command("migrate", interactive=False, verbosity=0)

        def announce() -> None:
            self.stdout.write(f"Batak is running at http://{host}:{port}/ (Ctrl+C stops it)")
            self.stdout.flush()

        endpoints = build_endpoint_description_strings(host=host, port=port)
        with embedded.celery_threads():
            Server(application, endpoints=endpoints, ready_callable=announce).run()


def _require_free(host: str, port: int) -> None:
    """Daphne would only log the failure, and exit as if all were well."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error}. Try another port: make run PORT=8001"
        ) from None
