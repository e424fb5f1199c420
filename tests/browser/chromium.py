import os
import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium():
    found = map(shutil.which, (os.environ.get("CHROMIUM", ""), *NAMES))
    return next(filter(None, found), None)
