"""Keeps processes running until it is told to stop."""

import logging
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence

logger = logging.getLogger(__name__)

LOOK_EVERY = 0.5  # seconds
STEADY_AFTER = 60  # A process that has run this long is not crashing as it starts.
LONGEST_WAIT = 30
PATIENCE = 8  # Docker kills a container 10 s after asking it to stop.


class Child:
    """It is started again at once, but while it keeps crashing, after 1, 2, 4… seconds."""

    def __init__(self, name: str, command: Sequence[str], env: Mapping[str, str]) -> None:
        self.name, self.command, self.env = name, command, env
        self.process: subprocess.Popen[bytes] | None = None
        self._starts_at = self._next_wait = 0.0

    def tend(self, now: float) -> None:
        if self.process and (status := self.process.poll()) is not None:
            wait = self._next_wait if now - self._starts_at < STEADY_AFTER else 0
            logger.error("%s ended with status %s; it restarts in %d s", self.name, status, wait)
            self.process, self._starts_at = None, now + wait
            self._next_wait = min(2 * wait or 1, LONGEST_WAIT)
        if self.process is None and now >= self._starts_at:
            self.process = subprocess.Popen(self.command, env=self.env, stdin=subprocess.DEVNULL)
            self._starts_at = now


def supervise(commands: Mapping[str, Sequence[str]], env: Mapping[str, str]) -> None:
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, frame: stop_signals.append(received))

    children = [Child(name, command, env) for name, command in commands.items()]
    try:
        while not stop_signals:
            for child in children:
                child.tend(time.monotonic())
            time.sleep(LOOK_EVERY)
    finally:
        _stop([child.process for child in children if child.process])


def _stop(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + PATIENCE
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
