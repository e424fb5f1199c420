import os
from typing import Any

from celery import Celery
from celery.signals import beat_init
from kombu import serialization
from kombu.utils import json

from accounts.periodic import SCHEDULE
from batak_site.sealing import seal, unseal

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")


def _seal_task(body: Any) -> Any:  # bytes, but kombu's type hints know only text
    return seal(json.dumps(body).encode(), "task")


def _unseal_task(sealed: Any) -> Any:
    return json.loads(unseal(sealed, "task"))


serialization.register("sealed", _seal_task, _unseal_task, "application/x-batak-sealed", "binary")


def _route(name: str, *args: Any, **kwargs: Any) -> dict[str, str] | None:
    """Actions send a task by its name, and Celery then ignores the `queue` that it declares."""
    queue = getattr(app.tasks.get(name), "queue", None)
    return {"queue": queue} if queue else None


@beat_init.connect
def _schedule(sender: Any, **kwargs: Any) -> None:
    sender.scheduler.update_from_dict(SCHEDULE | app.conf.beat_schedule)


app = Celery("batak")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The newer protocol has a task's name, time and arguments in headers, which no serializer sees.
app.add_defaults(
    lambda: {"task_serializer": "sealed", "accept_content": ["sealed"], "task_protocol": 1}
)
app.add_defaults(lambda: {"task_routes": [_route]})
app.autodiscover_tasks()
app.set_default()  # Celery's current app is per thread, and moves are made in many.
