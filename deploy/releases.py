"""Each version is a virtual environment of its own, and a link says which one runs."""

import shutil
import sys
import tempfile
from pathlib import Path

from deploy.system import DEPLOY, PROGRAM, SetupError, link, run, say

RELEASES = PROGRAM / "releases"
CURRENT = PROGRAM / "current"
PREVIOUS = PROGRAM / "previous"
PREVIOUS_BACKUP = PROGRAM / "previous.zip"  # the site as that version left it

_GIT = ("git", "-C", DEPLOY.parent)


def build() -> Path:
    """The checkout's commit, unless it has been built already."""
    if changes := run(*_GIT, "status", "--short", "--untracked-files=no"):
        raise SetupError(f"Only a commit can be installed. Commit or undo these:\n{changes}")
    release = RELEASES / run(*_GIT, "rev-parse", "HEAD")[:12]
    if not (whole := release / "whole").exists():
        say(f"Building version {release.name}.")
        run(sys.executable, "-m", "venv", "--clear", release)
        with tempfile.NamedTemporaryFile(suffix=".tar") as source:
            run(*_GIT, "archive", "--prefix=batak/", "--output", source.name, "HEAD")
            run(release / "bin/pip", "install", "--quiet", "--no-cache-dir", source.name)
        whole.touch()
    return release


def is_older(release: Path, other: Path) -> bool:
    """False too if the checkout has not heard of the other."""
    return release.name in run(*_GIT, "rev-list", "--ignore-missing", other.name)


def keep_way_back(release: Path, backup: Path) -> None:
    link(PREVIOUS_BACKUP, backup)
    link(PREVIOUS, release)


def forget_way_back() -> None:
    PREVIOUS.unlink(missing_ok=True)
    PREVIOUS_BACKUP.unlink(missing_ok=True)


def remove_unused() -> None:
    for release in set(RELEASES.iterdir()) - {CURRENT.resolve(), PREVIOUS.resolve()}:
        shutil.rmtree(release)
