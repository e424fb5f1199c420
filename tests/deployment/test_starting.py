"""What stops a start, and what it says."""

import re
import socket

import pytest

from deploy.check_system import obstacle
from tests.support.commands import manage
from tests.support.site import ROOT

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
    command = ("check", "--deploy", "--fail-level", "WARNING")
    lacking = manage(*command, **PUBLIC, **services)
    assert set(re.findall(r"\(batak\.(\w+)\)", lacking.stderr)) == {"mail", "operator"}
    given = {
        "EMAIL_URL": "smtp://127.0.0.1",
        "BATAK_OPERATOR_NAME": "Kulüp",
        "BATAK_OPERATOR_EMAIL": "kulup@batak.example",
    }
    run = manage(*command, **PUBLIC, **services, **given)
    assert run.stdout == "System check identified no issues (2 silenced).\n", run.stderr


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
def test_what_is_missing_is_said_plainly(services, command, changes, message):
    run = manage(command, "--port", "0", **PUBLIC | services | changes)
    assert run.returncode == 1
    assert message in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("migrate",), ("audit",)])
def test_a_data_folder_that_is_a_file_is_named(tmp_path, command):
    (file := tmp_path / "data").touch()
    run = manage(*command, BATAK_DATA_DIR=str(file))
    assert run.returncode != 0
    [line] = run.stderr.splitlines()
    assert str(file) in line
    assert "BATAK_DATA_DIR" in line


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("audit",)])
def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path, command):
    (database := tmp_path / "batak.sqlite3").write_text("Not a database. " * 100)
    run = manage(*command, BATAK_DATA_DIR=str(tmp_path))
    assert run.returncode == 2
    assert run.stderr.startswith(f"{database} (in BATAK_DATA_DIR) is damaged")
    assert database.read_text() == "Not a database. " * 100


@pytest.mark.parametrize(
    ("command", "folder"), [(("audit",), "mistyped"), (("audit",), ""), (("moderator", "A"), "b")]
)
def test_a_wrong_folder_is_not_made_into_a_site(tmp_path, command, folder):
    run = manage(*command, BATAK_DATA_DIR=str(tmp_path / folder))
    assert run.returncode == 2
    [line] = run.stderr.splitlines()
    assert str(tmp_path / folder) in line
    assert list(tmp_path.iterdir()) == []


def test_a_database_without_a_site_is_not_taken_for_wrong_books(tmp_path):
    (tmp_path / "batak.sqlite3").touch()
    run = manage("audit", BATAK_DATA_DIR=str(tmp_path))
    assert (run.returncode, "holds no site" in run.stderr) == (2, True)


def test_a_setting_that_is_no_number_is_named():
    run = manage("check", BATAK_CHAT_RETENTION_DAYS="doksan")
    assert run.stderr == "BATAK_CHAT_RETENTION_DAYS must be a number, and is 'doksan'.\n"


@pytest.mark.parametrize(
    ("system", "advice"),
    [
        (((3, 11), "Linux", "x86_64", "glibc"), ""),
        (((3, 14), "Darwin", "arm64", ""), ""),
        (((3, 10), "Linux", "x86_64", "glibc"), "Python 3.11 to 3.14"),
        (((3, 15), "Linux", "aarch64", "glibc"), "Python 3.11 to 3.14"),
        (((3, 12), "Darwin", "x86_64", ""), "use Docker"),
        (((3, 12), "Linux", "x86_64", ""), "use Docker"),
        (((3, 12), "Windows", "AMD64", ""), "use Docker"),
    ],
)
def test_a_system_without_wheels_is_told_so(system, advice):
    said = obstacle(*system)
    assert advice in said if advice else said == ""


def test_hsts_binds_no_other_host():
    ask = (
        "from django.test import Client; print(Client().get('/static/site/icon.svg', secure=True, "
    )
    ask += "headers={'Host': 'batak.example'})['Strict-Transport-Security'])"
    run = manage("shell", "-v0", "-c", ask, **PUBLIC, BATAK_HTTPS="on")
    assert run.stdout == "max-age=31536000\n", run.stderr


def test_the_proxys_probe_is_answered_while_the_services_are_away(services):
    probe = re.search(r"health_uri (\S+)", (ROOT / "deploy/Caddyfile").read_text())[1]
    ask = f"from django.test import Client; print(Client().get('{probe}').status_code)"
    run = manage("shell", "-v0", "-c", ask, **PUBLIC, **services)
    assert run.stdout == "200\n", run.stderr
