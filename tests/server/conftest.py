import pytest

from tests.server import debian
from tests.server.machine import Machine
from tests.server.repository import Repository


@pytest.fixture
def machine(tmp_path):
    machine = Machine(debian.prepared(), tmp_path)
    try:
        machine.replace_disk()
        yield machine
    finally:
        machine.destroy()


@pytest.fixture
def repository(machine):
    return Repository(machine.shared / "repository")
