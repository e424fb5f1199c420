"""Runs `collectstatic` as the site starts, so that an operator has no build step.

ServeStatic then compresses each file once. Pages are never compressed: they hold secrets, such
as a hand, beside text that others choose, and their size would tell whether the two match (BREACH).
"""

import fcntl
import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from batak_site import data_folder


def collect() -> None:
    """Leaves a folder that is up to date alone, since another process may be serving it."""
    data_folder.make(settings.DATA_DIR)
    root, sources = Path(settings.STATIC_ROOT), _fingerprint()
    with root.with_suffix(".lock").open("a+") as collected:
        fcntl.flock(collected, fcntl.LOCK_EX)
        collected.seek(0)
        if collected.read() != sources or not root.is_dir():
            collected.truncate(0)
            call_command("collectstatic", clear=True, interactive=False, verbosity=0)
            collected.write(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    for name, source in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(source).read_bytes())
    return digest.hexdigest()
