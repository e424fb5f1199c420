"""The command line of each kind of process, for `stack` and for the benchmarks alike."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

_IMPORT_ROOT = Path(__file__).parents[2]

_PYTHON = (sys.executable, "-P", "-m")  # -P: nothing is imported from the working folder.
_CELERY = (*_PYTHON, "celery", "--quiet", "--app", "batak_site")
_WORKER = (*_CELERY, "worker", "--without-gossip", "--without-heartbeat", "--without-mingle")

MANAGE = (*_PYTHON, "batak_site")
BEAT = (*_CELERY, "beat")
# Two workers, so that the bots' search shares no thread or GIL with the alarms. It yields the CPU,
# but only a little: at nice's default, a busy machine takes a minute to start it.
ALARMS = (*_WORKER, "--queues", "celery")
BOTS = ("nice", "-n", "3", *_WORKER, "--queues", "bots,reviews")


def web(host: str, port: int) -> Sequence[str]:
    return (*MANAGE, "web", "--host", host, "--port", str(port))


def on_own_cores(commands: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """If there is one for each core: a GIL costs more to pass to a thread on another.

    With more cores than that, the machine may be shared, and only the kernel knows which are free.
    """
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    if len(cores) != len(commands):
        return list(commands)
    return [("taskset", "-c", str(core), *each) for core, each in zip(cores, commands, strict=True)]


def environment(**variables: str) -> dict[str, str]:
    """In which those commands find this copy of the site, from any folder."""
    path = filter(None, [str(_IMPORT_ROOT), os.environ.get("PYTHONPATH")])
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(path),
        "CELERY_SKIP_CHECKS": "1",  # `migrate` has run them.
        **variables,
    }
