"""What stops a start, and what it says."""

import socket

import pytest

from tests.support.commands import manage

PUBLIC = {"SECRET_KEY": "0123456789abcdef" * 4, "ALLOWED_HOSTS": "batak.example"}


@pytest.fixture
def services():
    """Addresses at which nothing answers."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        yield {
            "DATABASE_URL": f"postgres://batak@{address}/batak",
            "REDIS_URL": f"redis://{address}",
        }


def test_the_deployment_checks_are_clean(services):
    run = manage("check", "--deploy", "--fail-level", "WARNING", **PUBLIC, **services)
    assert run.stdout == "System check identified no issues (0 silenced).\n", run.stderr


@pytest.mark.parametrize(
    ("command", "changes", "message"),
    [
        ("stack", {"ALLOWED_HOSTS": ""}, "ALLOWED_HOSTS is not set"),
        ("stack", {"SECRET_KEY": "", "ALLOWED_HOSTS": "localhost"}, "SECRET_KEY is not set"),
        ("serve", {"SECRET_KEY": ""}, "A public site needs a SECRET_KEY"),
        ("stack", {}, "set BATAK_PROXIES"),
        ("stack", {"BATAK_PROXIES": "caddy"}, "BATAK_PROXIES lists addresses"),
        ("stack", {"BATAK_HTTPS": "off"}, "Redis does not answer"),
        ("serve", {"BATAK_HTTPS": "off", "REDIS_URL": ""}, "PostgreSQL does not answer"),
    ],
)
@pytest.mark.slow
def test_what_is_missing_is_said_plainly(services, command, changes, message):
    run = manage(command, "--port", "0", **PUBLIC | services | changes)
    assert run.returncode == 1
    assert message in run.stderr
    assert "Traceback" not in run.stderr
