"""Unfinished copies of the site, which must not outlive a command that is killed."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

_PREFIX = ".batak-"
_OURS = {"database", "database-journal", "draft", "manifest.json", "secret_key"}


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It appears only once it is whole, and for its owner's eyes."""
    with ExitStack() as held:
        parent = held.enter_context(_opened(path.parent))
        try:
            draft = None
            descriptor = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
        except (AttributeError, OSError):  # macOS and NFS have no files without a name.
            draft = held.enter_context(folder(path.parent)) / "draft"
            descriptor = os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600)
        file = held.enter_context(os.fdopen(descriptor, "wb"))
        yield file
        file.flush()
        os.fsync(descriptor)
        if draft:
            draft.rename(path)
        else:
            os.link(f"/proc/self/fd/{descriptor}", path.name, dst_dir_fd=parent)


@contextmanager
def folder(within: Path) -> Iterator[Path]:
    """Its lock ends with the process, by which `sweep` knows that it was left behind."""
    with tempfile.TemporaryDirectory(dir=within, prefix=_PREFIX) as name, _opened(name) as opened:
        with suppress(OSError):  # Where there are no locks, nothing is swept either.
            fcntl.flock(opened, fcntl.LOCK_EX)
        yield Path(name)


def sweep(within: Path) -> None:
    for left in within.glob(f"{_PREFIX}????????"):
        with suppress(OSError), _opened(left) as opened:
            names = {each.name for each in left.iterdir()}
            if names and names <= _OURS:  # An empty one may be about to be locked.
                fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(left)


@contextmanager
def _opened(directory: Path | str) -> Iterator[int]:
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
