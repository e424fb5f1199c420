import os
from datetime import UTC, datetime
from typing import Any

from celery import Celery
from celery.schedules import crontab
from celery.signals import beat_init
from kombu import serialization
from kombu.utils import json

from batak_site.sealing import seal, unseal

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")

_LONG_AGO = datetime.fromtimestamp(0, UTC)


def _seal_task(body: Any) -> Any:  # bytes, but kombu's type hints know only text
    return seal(json.dumps(body).encode(), "task")


def _unseal_task(sealed: Any) -> Any:
    return json.loads(unseal(sealed, "task"))


serialization.register("sealed", _seal_task, _unseal_task, "application/x-batak-sealed", "binary")


def _route(name: str, *args: Any, **kwargs: Any) -> dict[str, str] | None:
    """Actions send a task by its name, and Celery then ignores the `queue` that it declares."""
    queue = getattr(app.tasks.get(name), "queue", None)
    return {"queue": queue} if queue else None


def periodic_tasks() -> dict[str, dict[str, Any]]:
    """Beat's entry for each task that declares `run_every`, in seconds or as a crontab."""
    return {
        name: {
            "task": name,
            "schedule": every,
            "options": {} if isinstance(every, crontab) else {"expires": every},
            "last_run_at": _LONG_AGO if getattr(task, "run_at_start", False) else None,
        }
        for name, task in app.tasks.items()
        if (every := getattr(task, "run_every", None))
    }


@beat_init.connect
def _schedule(sender: Any, **kwargs: Any) -> None:
    sender.scheduler.update_from_dict(periodic_tasks() | app.conf.beat_schedule)


app = Celery("batak")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The newer protocol has a task's name, time and arguments in headers, which no serializer sees.
app.add_defaults(
    lambda: {"task_serializer": "sealed", "accept_content": ["sealed"], "task_protocol": 1}
)
app.add_defaults(lambda: {"task_routes": [_route]})
app.autodiscover_tasks()
app.set_default()  # Celery's current app is per thread, and moves are made in many.
