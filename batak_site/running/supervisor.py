"""Keeps processes running until it is told to stop."""

import logging
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence

logger = logging.getLogger(__name__)

LOOK_EVERY = 0.5  # seconds
PATIENCE = 8  # Docker kills a container 10 s after asking it to stop.


def supervise(commands: Mapping[str, Sequence[str]], env: Mapping[str, str]) -> None:
    stop_signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, frame: stop_signals.append(received))

    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        while not stop_signals:
            for name, command in commands.items():
                if name in running and (status := running[name].poll()) is not None:
                    logger.error("%s ended with status %s, and is started again", name, status)
                    del running[name]
                if name not in running:
                    running[name] = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL)
            time.sleep(LOOK_EVERY)
    finally:
        _stop(list(running.values()))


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
