"""Celery's worker and beat, as threads of the web process."""

import threading

from celery.beat import Service

from batak_site.celery import app
from game.actions.sweep import start_afresh


def start_celery() -> None:
    """The threads end with the process. That loses nothing: the database knows what is due."""
    start_afresh()  # A quick restart leaves too short a gap for the sweep to notice.
    worker = app.WorkController(
        without_gossip=True, without_heartbeat=True, without_mingle=True, hostname="embedded"
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)  # It does not read that setting.
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
