"""A periodic task declares its schedule and its queue where it is written."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from celery import current_app, shared_task
from celery.schedules import crontab
from django.db.models import QuerySet

from accounts import compiled

Work = Callable[[], None]

SCHEDULE: dict[str, dict[str, Any]] = {}  # for beat, once the tasks are imported
LOOKED_FOR_EVERY = 2  # seconds

_finders: dict[str, Callable[[], list[Any]]] = {}  # by task


def periodic(
    every: float | crontab,
    queue: str = "celery",
    *,
    at_start: bool = False,
    sooner_for: Callable[[], QuerySet[Any]] | None = None,
) -> Callable[[Work], Work]:
    """Makes a Celery task. With `every` in seconds, a run that waits until the next is dropped.

    While `sooner_for` has a row, the task runs every two seconds. That queryset is compiled, and
    to look at it costs far less than a task that finds nothing to do.
    """

    def register(work: Work) -> Work:
        name = f"{work.__module__}.{work.__name__}"
        SCHEDULE[name] = {
            "task": name,
            "schedule": every,
            "options": {} if isinstance(every, crontab) else {"expires": every},
            "last_run_at": datetime.fromtimestamp(0, UTC) if at_start else None,
        }
        if sooner_for:
            _finders[name] = compiled.rows(lambda: sooner_for().values_list("pk")[:1])
        return shared_task(name=name, queue=queue)(work)

    return register


def send_those_with_work() -> None:
    for name, find in _finders.items():
        if find():
            current_app.send_task(name, expires=LOOKED_FOR_EVERY, ignore_result=True)
