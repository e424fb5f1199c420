"""One site's life, by the commands of docs/running/server.md."""

from tests.server.debian import DOMAIN, MAIL_HOST, MAIL_LOGIN, MAIL_PASSWORD
from tests.server.machine import manual
from tests.server.player import PASSWORD

INSTALL = manual("Installing").splitlines()[-1]
OPERATOR = "ayse@example.com"
DIALOGUE = [
    ("domain", "batak.invalid"),
    ("domain", " https://BATAK.localhost/ "),
    ("privacy notice", "Moda'nın Batak Kulübü"),
    ("e-mail address", OPERATOR),
    *(("mail server", MAIL_HOST), ("login", MAIL_LOGIN), ("password", "wrong"), ("from", "")),
    *(("mail server", MAIL_HOST), ("login", MAIL_LOGIN), ("password", MAIL_PASSWORD), ("from", "")),
    ("bucket", ""),
    *(("name on the site", "Ayşe"), ("password", "12345678")),
    *(("name on the site", "Ayşe"), ("password", PASSWORD)),
]


def test_a_site_is_set_up_outlives_its_disk_and_moves_to_postgresql(machine, repository):
    repository.publish()
    install_at_a_terminal(machine)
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
    machine.run("echo BATAK_TIME_SCALE=0.05 >> /etc/batak/settings")
    machine.reboot()
    assert machine.play("Ayşe", "play_a_match") == "finished"
    assert "Hasan" in machine.run("echo 'SELECT username FROM accounts_member' | batak dbshell")
    assert not list(machine.disk.glob("var/lib/batak/*sqlite*"))


def install_at_a_terminal(machine):
    screen = machine.converse(manual("Installing"), DIALOGUE)
    assert "DOMAIN: batak.invalid is not in the DNS" in screen
    assert "MAIL_LOGIN or MAIL_PASSWORD was refused" in screen
    assert "OPERATOR_PASSWORD: This password is too common" in screen
    assert f"The site is at https://{DOMAIN}/" in screen
    assert not any(secret in screen for secret in (MAIL_PASSWORD, PASSWORD, "Traceback"))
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
    newest = "$(ls -t /var/lib/batak/backups/*.zip | head -1)"
    machine.run(f"cp {newest} /shared/backup.zip; cp /etc/batak/settings /shared")
    machine.replace_disk()
    machine.run(manual("Installing").removesuffix(INSTALL))
    copies = {"SETTINGS": "/shared/settings", "BACKUP": "/shared/backup.zip"}
    machine.run(manual("Moving to a new server", **copies))
