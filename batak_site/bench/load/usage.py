"""What the processes of a stack have used."""

from collections.abc import Mapping
from contextlib import suppress

import psutil


class Usage:
    def __init__(self, pids: Mapping[str, int]) -> None:
        self._processes = {name: psutil.Process(pid) for name, pid in pids.items()}

    def cpu_ms(self) -> dict[str, float]:
        """By process, with its children, ended or not."""
        return {name: _cpu_seconds(process) * 1000 for name, process in self._processes.items()}

    def memory_kb(self, *names: str) -> int:
        return sum(self._processes[name].memory_info().rss for name in names) // 1024


def _cpu_seconds(parent: psutil.Process) -> float:
    seconds = 0.0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
