import ctypes
import subprocess
from pathlib import Path

import pytest

from tests.server.debian import prepared
from tests.server.machine import Machine
from tests.server.repository import Repository

CLONE_NEWNET = 0x40000000


@pytest.fixture
def debian():
    return prepared()


@pytest.fixture
def only_loopback(debian):
    """Once the downloads are done, the test and all that it starts have a network of their own."""
    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as outside:
        assert libc.unshare(CLONE_NEWNET) == 0
        subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
        yield
        assert libc.setns(outside.fileno(), CLONE_NEWNET) == 0


@pytest.fixture
def machine(debian, only_loopback, tmp_path):
    machine = Machine(debian, tmp_path)
    try:
        machine.replace_disk()
        yield machine
    finally:
        machine.destroy()


@pytest.fixture
def repository(machine):
    return Repository(machine.shared / "repository")
