from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from batak_site.running import embedded, preflight, web


class Command(BaseCommand):
    help = "Bring the database up to date, and run the whole site in this one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        preflight.add_address(parser)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        preflight.listen(host, port).close()
        preflight.prepare()

        def announce() -> None:
            self.stdout.write(f"Batak is running at http://{host}:{port}/ (Ctrl+C stops it)")
            self.stdout.flush()

        with embedded.celery_threads():
            web.run(preflight.listen(host, port), announce)
