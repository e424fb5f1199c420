"""Celery waits ever longer for a broker that is away, up to 30 s. No table can wait so long."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any

from celery import beat
from celery.worker import consumer
from celery.worker.state import maybe_shutdown
from kombu import Connection, Message, Producer

logger = logging.getLogger(__name__)

RETRY_AFTER = 1  # second


class Consumer(consumer.Consumer):
    def ensure_connected(self, conn: Connection) -> Connection:
        def report(error: Exception, wait: float) -> None:
            logger.warning("Waiting for the broker: %s", error)

        return conn.ensure_connection(
            report, interval_start=RETRY_AFTER, interval_step=0, callback=maybe_shutdown
        )

    def create_task_handler(self, *args: Any, **kwargs: Any) -> Callable[[Message], None]:
        handle: Any = super().create_task_handler(*args, **kwargs)

        def handle_the_sealed_part(message: Message) -> None:
            message.headers = {}  # Celery would let them name another task than the body does.
            handle(message)

        return handle_the_sealed_part


class Scheduler(beat.Scheduler):
    """Keeps no file, and waits for nothing: a task that cannot be sent is due again soon."""

    max_interval = 2  # seconds of sleep, whatever the clock has done meanwhile

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """After the clock is set back, Celery would wait for it to catch up with each last run."""
        now = self.app.now()
        if ahead := [each for each in self.schedule.values() if (each.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)

    @cached_property
    def producer(self) -> Producer:
        """It connects as it sends. Celery's would first wait for the broker."""
        return Producer(self.connection, auto_declare=False)

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:  # Celery would log four stack traces every 2 s.
            logger.warning("%s", error)
