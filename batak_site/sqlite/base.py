"""Django's SQLite backend, in which a process's threads write in the order in which they asked.

SQLite keeps no queue for its one write lock: whoever finds it taken sleeps, longer each time, and
tries again. So one visitor who sends request after request could keep a move out for seconds.
"""

import re
import threading
from collections import deque
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_WRITES = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b")


class Queue:
    """The first in it has the turn."""

    def __init__(self) -> None:
        self.writers: deque[object] = deque()
        self._moved = threading.Condition()

    def wait(self, writer: object, timeout: float) -> bool:
        with self._moved:
            self.writers.append(writer)
            return self._moved.wait_for(lambda: self.writers[0] is writer, timeout)

    def leave(self, writer: object) -> None:
        with self._moved:
            if writer in self.writers:
                self.writers.remove(writer)
                self._moved.notify_all()


class DatabaseWrapper(base.DatabaseWrapper):
    queue = Queue()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Any, sql: str, *arguments: Any) -> Any:
        """A transaction keeps its turn until it ends."""
        begins_to_write = not self.connection.in_transaction and _WRITES.match(sql)
        patience = self.settings_dict["OPTIONS"]["timeout"]
        try:
            if begins_to_write and not self.queue.wait(self, patience):
                raise OperationalError("database is locked")
            return execute(sql, *arguments)
        finally:
            if not self.connection.in_transaction:
                self.queue.leave(self)

    def commit(self) -> None:
        super().commit()  # If this fails, Django rolls back, and if that fails, it closes.
        self.queue.leave(self)

    def rollback(self) -> None:
        super().rollback()
        self.queue.leave(self)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.queue.leave(self)
