"""A periodic task declares its schedule and its queue where it is written."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from celery import shared_task
from celery.schedules import crontab

Work = Callable[[], None]

SCHEDULE: dict[str, dict[str, Any]] = {}  # for beat, once the tasks are imported


def periodic(
    every: float | crontab, queue: str = "celery", *, at_start: bool = False
) -> Callable[[Work], Work]:
    """Makes a Celery task. With `every` in seconds, a run that waits until the next is dropped."""

    def register(work: Work) -> Work:
        name = f"{work.__module__}.{work.__name__}"
        SCHEDULE[name] = {
            "task": name,
            "schedule": every,
            "options": {} if isinstance(every, crontab) else {"expires": every},
            "last_run_at": datetime.fromtimestamp(0, UTC) if at_start else None,
        }
        return shared_task(name=name, queue=queue)(work)

    return register
