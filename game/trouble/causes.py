"""What may be told of a logged error.

It is built from the program's own text alone: the log line's pattern, the exception's class, and
places in the code. Arguments and an exception's words may hold a hand or a token, and stay out.
"""

import errno
import hashlib
import logging
import re
import sqlite3
import traceback

import django.db
from django.utils.translation import gettext_noop
from msgspec import Struct

from game import outages

MOST_FRAMES = 15

_OWN_PACKAGES = ("accounts", "batak_site", "game", "ledger")
_PLACEHOLDER = re.compile(r"%(\(\w+\))?[-+#\d.]*[a-z]")
_DISK_FULL_IN_POSTGRESQL = "53100"

# A library's log lines may have anything written into them, so these stand in for them.
_TITLES = {
    "django.request": gettext_noop("A page failed"),
    "daphne": gettext_noop("A connection failed"),
    "celery": gettext_noop("A background task failed"),
}
_OTHER_LIBRARY = gettext_noop("A library reported an error")

FULL_DISK = gettext_noop("The disk is full, or nearly so")
FULL_DISK_ADVICE = gettext_noop("Free some space, or enlarge the disk. A full disk stops all play.")
_DATABASE = gettext_noop("The database cannot be used")
_REDIS = gettext_noop("Redis cannot be reached")
_OUTAGE_ADVICE = gettext_noop("Matches wait until it is back. See whether it still runs.")


class Frame(Struct, frozen=True, array_like=True):
    module: str
    function: str
    line: int

    def __str__(self) -> str:
        return f"{self.module}, line {self.line}, in {self.function}"

    @property
    def is_own(self) -> bool:
        return _is_own(self.module)


class Cause(Struct, frozen=True):
    """The title and the advice are in English, and are translated where they are shown."""

    key: str  # the same wherever and whenever the cause shows itself
    title: str
    advice: str = ""
    error: str = ""  # the exception's class
    frames: tuple[Frame, ...] = ()  # the innermost last


def cause_of(record: logging.LogRecord) -> Cause:
    """A line that brings `advice` is a cause by itself. A bug is known by where it was raised."""
    _, error, stack = record.exc_info or (None, None, None)
    title, advice = _title(record), str(getattr(record, "advice", ""))
    if error and not advice and (outage := _outage(error)):
        title, advice = outage
    kind = type(error).__name__ if error else ""
    if advice or (error is None and _is_own(record.name)):
        return Cause(_key(title), title, advice, kind)
    steps = [
        Frame(frame.f_globals.get("__name__", ""), frame.f_code.co_name, line)
        for frame, line in traceback.walk_tb(stack)
    ] or [Frame(record.name, record.funcName, record.lineno)]
    own = [each for each in steps if each.is_own]
    told = own if steps[-1].is_own else [*own, steps[-1]]
    place = f"{(own or steps)[-1]} {steps[-1]}"
    return Cause(_key(f"{kind} {place}"), title, "", kind, tuple(told[-MOST_FRAMES:]))


def _title(record: logging.LogRecord) -> str:
    if _is_own(record.name) and isinstance(record.msg, str):
        return _PLACEHOLDER.sub("…", record.msg)
    library = record.name.partition(".")[0]
    return _TITLES.get(record.name) or _TITLES.get(library, _OTHER_LIBRARY)


def _outage(error: BaseException) -> tuple[str, str] | None:
    """It fails every page and task at once, and is still one cause."""
    if (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error.__cause__, "sqlstate", None) == _DISK_FULL_IN_POSTGRESQL
    ):
        return FULL_DISK, FULL_DISK_ADVICE
    if isinstance(error, outages.OUTAGES):
        return _DATABASE if isinstance(error, django.db.Error) else _REDIS, _OUTAGE_ADVICE
    return None


def _is_own(module: str) -> bool:
    return module.partition(".")[0] in _OWN_PACKAGES


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
