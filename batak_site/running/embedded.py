"""Celery's worker and beat, as threads of the web process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.beat import Service

from batak_site.celery import app
from game.matches.clocks.uptime import start_afresh


@contextmanager
def celery_threads() -> Iterator[None]:
    """Tasks that still wait at the end are dropped: the database knows what is due."""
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
