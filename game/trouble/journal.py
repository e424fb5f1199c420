"""The trouble that this machine has seen, and what of it was mailed.

It is a file that the processes share, since the database may be what failed. The file has a fixed
size and is overwritten in place, so that it can be written on a full disk.
"""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from accounts.operator import Mailbox
from game.trouble.causes import Cause

KEPT_FOR = timedelta(weeks=1)
AGAIN_AFTER = timedelta(hours=23)  # so that a job which fails each night is told each night
MOST_CAUSES = 50
SIZE = 128 * 1024

_editing = threading.Lock()
_unwritten: dict[Path, "Journal"] = {}  # where there is no file to be had


class Trouble(Struct):
    cause: Cause
    due_since: datetime  # when it last became news
    last_at: datetime
    count: int = 0
    mailed_at: datetime | None = None

    @property
    def seconds_until_again(self) -> int:
        return max(1, int((self.due_since + AGAIN_AFTER - timezone.now()).total_seconds()))


class Journal(Struct):
    troubles: dict[str, Trouble] = {}  # msgspec copies an empty default.
    mailbox: Mailbox | None = None
    mails_at: list[datetime] = []
    tried_at: datetime | None = None  # of a mail that is under way, or that failed

    def note(self, cause: Cause, count: int) -> None:
        now = timezone.now()
        trouble = self.troubles.setdefault(cause.key, Trouble(cause, now, now))
        trouble.cause, trouble.last_at, trouble.count = cause, now, trouble.count + count
        if now - trouble.due_since >= AGAIN_AFTER:
            trouble.due_since, trouble.mailed_at = now, None

    def unmailed(self) -> list[Trouble]:
        return [each for each in self.troubles.values() if each.mailed_at is None]

    def prune(self) -> None:
        """A storm of bugs pushes out what was mailed, and never a failed backup that was not."""
        since = timezone.now() - KEPT_FOR
        recent = sorted(
            (each for each in self.troubles.values() if each.last_at > since),
            key=lambda each: (each.mailed_at is None, bool(each.cause.advice), each.last_at),
            reverse=True,
        )
        self.troubles = {each.cause.key: each for each in recent[:MOST_CAUSES]}


def recent() -> list[Trouble]:
    """The latest first."""
    with opened() as journal:
        return sorted(journal.troubles.values(), key=lambda each: each.last_at, reverse=True)


@contextmanager
def opened() -> Iterator[Journal]:
    """Locked against other threads and processes, and saved at the end."""
    path = settings.DATA_DIR / "trouble.json"
    with _editing, ExitStack() as closing:
        file, stored = None, b""
        with suppress(OSError):
            file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            closing.callback(os.close, file)
            fcntl.flock(file, fcntl.LOCK_EX)
            stored = os.read(file, os.fstat(file).st_size)
        journal = _unwritten.get(path) or _decode(stored)
        journal.prune()
        yield journal
        journal.prune()
        _unwritten[path] = journal
        text = msgspec.json.encode(journal).ljust(max(SIZE, len(stored)))
        with suppress(OSError):
            if file is not None and (text == stored or os.pwrite(file, text, 0) == len(text)):
                del _unwritten[path]


def _decode(stored: bytes) -> Journal:
    try:
        return msgspec.json.decode(stored, type=Journal)
    except ValueError:  # It is new, or a power cut tore it.
        return Journal()
