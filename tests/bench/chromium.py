import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.core.management import CommandError

if TYPE_CHECKING:
    from playwright.sync_api import Browser

# The headless shell opens a page in a third of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium() -> str | None:
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))
    return next(filter(None, found), None)


@contextmanager
def launched_chromium() -> Iterator["Browser"]:
    """For a benchmark."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise CommandError("This benchmark needs requirements-dev.txt installed.") from None
    if (chromium := find_chromium()) is None:
        raise CommandError("This benchmark needs Chromium, on the PATH or named in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
