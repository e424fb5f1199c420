"""Runs `collectstatic` as the site starts, so that an operator has no build step.

ServeStatic then compresses each file once. Pages are never compressed: they hold secrets, such
as a hand, beside text that others choose, and their size would tell whether the two match (BREACH).
"""

import fcntl
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from batak_site import data_folder, editions


def collect() -> None:
    """Leaves a folder that is up to date alone, since another process may be serving it."""
    data_folder.make(settings.DATA_DIR)
    editions.fingerprint.cache_clear()  # The process's edition is of the files collected here.
    root, sources = Path(settings.STATIC_ROOT), editions.fingerprint()
    with root.with_suffix(".lock").open("a+") as collected:
        fcntl.flock(collected, fcntl.LOCK_EX)
        collected.seek(0)
        if collected.read() != sources or not root.is_dir():
            collected.truncate(0)
            call_command("collectstatic", clear=True, interactive=False, verbosity=0)
            collected.write(sources)
