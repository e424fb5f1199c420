import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.beat import Service
from django.core.management.base import BaseCommand

from batak_site.celery import app
from batak_site.running import preflight, web
from game.matches.clocks.uptime import start_afresh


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

        with _celery_threads():
            web.run(preflight.listen(host, port), announce)


@contextmanager
def _celery_threads() -> Iterator[None]:
    """The worker and beat. Tasks left at the end are dropped: the database knows what is due."""
    start_afresh()  # The first sweep is two seconds away, and no alarm counts until then.
    worker = app.WorkController(
        without_gossip=True, without_heartbeat=True, without_mingle=True, hostname="embedded"
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)  # It does not read that setting.
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
    try:
        yield
    finally:
        beat.stop()
        worker.stop()
