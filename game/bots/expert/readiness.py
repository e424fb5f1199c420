"""Getting the expert ready, without holding up whatever else the process does."""

import subprocess
import sys
import threading
from pathlib import Path

_IMPORT_ROOT = Path(__file__).parents[3]

_warming_up = threading.Lock()
_ready = threading.Event()


class NotReadyError(RuntimeError):
    """The expert cannot play yet, or could not be got ready."""


def is_ready() -> bool:
    return _ready.is_set()


def warm_up(cache_dir: Path) -> None:
    """Returns once the expert can play. Any thread may call it, any number of times.

    The compiler holds the GIL for seconds, so a process of its own fills the cache, and this one
    only reads it. Raises NotReadyError.
    """
    with _warming_up:
        if is_ready():
            return
        _precompile(cache_dir.resolve())
        from game.bots.expert import machine_code

        machine_code.load(cache_dir.resolve())
        _ready.set()


def _precompile(cache_dir: Path) -> None:
    command = [sys.executable, "-m", "game.bots.expert.precompile", str(cache_dir)]
    process = subprocess.run(
        command, cwd=_IMPORT_ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if process.returncode:
        cause = process.stderr.strip().rpartition("\n")[-1] or f"exit status {process.returncode}"
        raise NotReadyError(f"the expert's search could not be compiled: {cause}")
