"""The logging handler. Whoever logs only leaves a note, and a thread of its own does the rest."""

import logging
import threading
import time
from collections import Counter
from http import HTTPStatus

from django.apps import apps
from django.db import connections

from game.trouble.causes import Cause, cause_of

logger = logging.getLogger(__name__)

BETWEEN_ROUNDS = 1  # second, in which a storm's errors gather


class TroubleHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._seen = Counter[Cause]()
        self._noting = threading.Lock()
        self._thread: threading.Thread | None = None

    def filter(self, record: logging.LogRecord) -> bool:
        """Not a client's bad request, a probe's "not yet", or a failure of the reporting itself."""
        status = getattr(record, "status_code", HTTPStatus.INTERNAL_SERVER_ERROR)
        if status == HTTPStatus.SERVICE_UNAVAILABLE and not record.exc_info:
            return False
        is_reporting = threading.current_thread() is self._thread
        return status >= HTTPStatus.INTERNAL_SERVER_ERROR and not is_reporting and apps.ready

    def emit(self, record: logging.LogRecord) -> None:
        try:
            cause = cause_of(record)
            with self._noting:
                self._seen[cause] += 1
                if self._thread is None or not self._thread.is_alive():
                    # No daemon, so a command that fails and ends still sends its mail.
                    self._thread = threading.Thread(target=self._work, name="trouble", daemon=False)
                    self._thread.start()
        except Exception:
            self.handleError(record)

    def _work(self) -> None:
        from game.trouble import actions  # Logging is set up before any model can be imported.

        while seen := self._take():
            try:
                actions.report(seen)
            except Exception:
                logger.exception("Trouble could not be reported")
            finally:
                connections.close_all()
            if self._seen:
                time.sleep(BETWEEN_ROUNDS)

    def _take(self) -> Counter[Cause]:
        with self._noting:
            seen, self._seen = self._seen, Counter()
            if not seen:
                self._thread = None
            return seen
