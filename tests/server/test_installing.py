"""One site's life, by the commands of docs/running/server.md."""

import json

import pytest

from tests.server.debian import DOMAIN, MAIL_HOST, MAIL_LOGIN, MAIL_PASSWORD
from tests.server.machine import manual
from tests.server.player import PASSWORD
from tests.support.bucket import ACCESS_KEY_ID, BUCKET, SECRET_ACCESS_KEY, s3_server

INSTALL = manual("Installing").splitlines()[-1]
OPERATOR = "ayse@example.com"


@pytest.fixture
def bucket(only_loopback):
    with s3_server() as client:
        yield f"{client.meta.endpoint_url}/{BUCKET}"


def dialogue(bucket):
    """With a mistake in each part, after which that part is asked again."""
    return [
        ("domain", "batak.invalid"),
        ("domain", " https://BATAK.localhost/ "),
        ("privacy notice", "Moda'nın Batak Kulübü"),
        ("e-mail address", OPERATOR),
        *(("mail server", MAIL_HOST), ("login", MAIL_LOGIN), ("password", "wrong"), ("from", "")),
        *(("mail server", ""), ("login", ""), ("password", MAIL_PASSWORD), ("from", "")),
        *(("bucket", f"{bucket}-yok"), ("ID", ACCESS_KEY_ID), ("secret", SECRET_ACCESS_KEY)),
        *(("bucket", bucket), ("ID", ""), ("secret", "")),
        *(("name on the site", "Ayşe"), ("password", "12345678")),
        *(("name on the site", "Ayşe"), ("password", PASSWORD)),
    ]


def test_a_site_is_set_up_outlives_its_disk_and_moves_to_postgresql(machine, repository, bucket):
    repository.publish()
    install_at_a_terminal(machine, bucket)
    install_again(machine)

    assert machine.play("Hasan", "sign_up") == "Hasan"
    table = machine.play("Hasan", "begin")
    versions = [int(machine.play("Hasan", "move", table))]

    def assert_the_match_goes_on():
        versions.append(int(machine.play("Hasan", "move", table)))
        assert versions[-1] > versions[-2]

    machine.reboot()
    assert_the_match_goes_on()

    lose_the_disk_and_restore(machine)
    assert_the_match_goes_on()

    machine.run(manual("Moving to PostgreSQL and Redis"))
    assert "already" in machine.run(manual("Moving to PostgreSQL and Redis"))
    assert_the_match_goes_on()
    machine.run(manual("Backing up"))
    found = json.loads(machine.fail("batak doctor --json 2>/dev/null"))["problems"]
    # The clocks may be late for a moment on a busy host.
    assert {problem["id"] for problem in found} - {"clocks"} == {"staff_login"}, found
    machine.run("echo BATAK_TIME_SCALE=0.05 >> /etc/batak/settings")
    machine.reboot()
    assert machine.play("Ayşe", "play_a_match") == "finished"
    assert "Hasan" in machine.run("echo 'SELECT username FROM accounts_member' | batak dbshell")
    assert not list(machine.disk.glob("var/lib/batak/*sqlite*"))


def install_at_a_terminal(machine, bucket):
    screen = machine.converse(manual("Installing"), dialogue(bucket))
    assert "DOMAIN: batak.invalid is not in the DNS" in screen
    assert "MAIL_LOGIN or MAIL_PASSWORD was refused" in screen
    assert f"There is no bucket at {bucket}-yok" in screen
    assert "OPERATOR_PASSWORD: This password is too common" in screen
    assert f"The site is at https://{DOMAIN}/" in screen
    for unwanted in (MAIL_PASSWORD, SECRET_ACCESS_KEY, PASSWORD, "Traceback"):
        assert unwanted not in screen
    assert "staff_login" in screen, "It ends with the doctor's list."
    machine.run(f"grep --recursive 'To: {OPERATOR}' /var/mail/all")
    assert machine.play("Ayşe", "log_in") == "Ayşe"

    process = "/proc/$(systemctl show --value --property MainPID batak)"
    assert machine.run(f"stat --format %U {process}") == "batak\n"
    for secret in ("/etc/batak/settings", "/var/lib/batak/batak.sqlite3"):
        assert "denied" in machine.fail(f"runuser --user caddy cat {secret}")


def install_again(machine):
    file = machine.disk / "etc/batak/settings"
    machine.run("echo BATAK_PRELOAD_SEARCH=off >> /etc/batak/settings")
    settings = set(file.read_text().splitlines())
    assert "MAIL_PASSWORD was refused" in machine.fail(INSTALL, MAIL_PASSWORD="wrong")
    machine.run(INSTALL)
    assert set(file.read_text().splitlines()) == settings
    assert machine.play("Ayşe", "whoami") == "Ayşe"


def lose_the_disk_and_restore(machine):
    machine.run(manual("Backing up"))
    machine.run("cp /etc/batak/settings /shared")
    machine.replace_disk()
    machine.run(manual("Installing").removesuffix(INSTALL))
    machine.run(manual("Moving to a new server", SETTINGS="/shared/settings"))
