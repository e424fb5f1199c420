"""Watches what is sent to Celery's broker, so that a test can play the worker."""

from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from celery import current_app
from celery.signals import before_task_publish

_watchers = []


class SentTask(NamedTuple):
    eta: datetime
    name: str
    args: tuple
    queue: str

    def run(self):
        current_app.tasks[self.name](*self.args)


# Connected for good: Celery misses a receiver that is connected after another was collected.
@before_task_publish.connect
def _note(body, routing_key, **_):
    eta = body["eta"] and datetime.fromisoformat(body["eta"])
    for sent in _watchers:
        sent.append(SentTask(eta, body["task"], tuple(body["args"]), routing_key))


@contextmanager
def watching_tasks():
    _watchers.append([])
    try:
        yield _watchers[-1]
    finally:
        _watchers.pop()
