import os
import shutil

# The headless shell opens a page in a third of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium() -> str | None:
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))
    return next(filter(None, found), None)
