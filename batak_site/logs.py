import logging
from http import HTTPStatus

from game import outages


class TracesOnlyForBugs(logging.Filter):
    """An outage or a client's bad request takes one line, so a stack trace always means a bug."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        status = getattr(record, "status_code", HTTPStatus.INTERNAL_SERVER_ERROR)
        if isinstance(error, outages.OUTAGES):
            first_line = record.getMessage().partition("\n")[0]
            record.msg, record.args = "%s (%s)", (first_line, outages.summary(error))
            record.exc_info = None
        elif status < HTTPStatus.INTERNAL_SERVER_ERROR:
            record.exc_info = None
        return True
