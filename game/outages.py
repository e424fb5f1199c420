"""Tells an outage, which passes, from a fault at one table. Logs name a table by its number,
since its code is the link that lets one in.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import django.db
import kombu.exceptions
import redis

logger = logging.getLogger(__name__)

OUTAGES = (
    django.db.OperationalError,
    django.db.InterfaceError,
    kombu.exceptions.OperationalError,
    redis.RedisError,
)


@contextmanager
def contained(key: int, message: str = "Table %s failed") -> Iterator[None]:
    """Logs a fault, so that it holds up nothing else. An outage is everyone's, and passes on."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception:
        logger.exception(message, key)


@contextmanager
def dispensable(table_id: int | None, what: str) -> Iterator[None]:
    """For work that the heartbeat or the sweep makes up for."""
    where = "" if table_id is None else f"Table {table_id}: "
    try:
        yield
    except OUTAGES as error:
        logger.warning("%s%s was dropped: %s", where, what, summary(error))
    except Exception:
        logger.exception("%s%s failed", where, what)


def summary(outage: BaseException) -> str:
    return f"{type(outage).__name__}: {outage}".partition("\n")[0]
