import os
import subprocess
import sys

import pytest

from batak_site.running import processes
from batak_site.running.supervisor import STEADY_AFTER, Child


def test_a_child_that_keeps_crashing_waits_ever_longer_until_it_has_run_steadily():
    child, starts = Child("Crasher", ["/bin/false"], {}), []

    def tend(now):
        before = child.process
        child.tend(now)
        if child.process not in (None, before):
            starts.append(now)
            child.process.wait()

    for now in range(100):
        tend(now)
    assert starts == [0, 1, 3, 6, 11, 20, 37, 68, 99]  # Each is found dead a second later.
    tend(99 + STEADY_AFTER)
    assert starts[-1] == 99 + STEADY_AFTER


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux ties a process to a core.")
def test_web_processes_get_a_core_each_only_if_they_are_as_many():
    cores = sorted(os.sched_getaffinity(0))
    command = (sys.executable, "-c", "import os; print(*os.sched_getaffinity(0))")
    tied = processes.on_own_cores([command] * len(cores))
    assert [int(subprocess.check_output(each)) for each in tied] == cores
    for count in (len(cores) - 1, len(cores) + 1):
        assert processes.on_own_cores([command] * count) == [command] * count
