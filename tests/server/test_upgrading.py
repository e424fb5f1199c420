"""From the last release to this version and back, by the commands of docs/running/server.md."""

from tests.server.debian import DOMAIN, MAIL_HOST, MAIL_LOGIN, MAIL_PASSWORD, RELEASED
from tests.server.machine import manual
from tests.server.player import PASSWORD

ANSWERS = {
    "DOMAIN": f"{DOMAIN}, www.{DOMAIN}",
    "OPERATOR_NAME": "Ayşe Yılmaz",
    "OPERATOR_EMAIL": "ayse@example.com",
    "OPERATOR_USERNAME": "Ayşe",
    "OPERATOR_PASSWORD": PASSWORD,
    "MAIL_SERVER": f"{MAIL_HOST}:587",
    "MAIL_LOGIN": MAIL_LOGIN,
    "MAIL_PASSWORD": MAIL_PASSWORD,
}


def test_an_upgrade_goes_back_by_itself_or_when_told(machine, repository):
    def running():
        return machine.run("basename $(readlink /opt/batak/current)").strip()

    released = repository.publish(RELEASED)
    machine.run(manual("Installing"), **ANSWERS)
    machine.run(
        "printf '%s\\n' BATAK_PRELOAD_SEARCH=off BATAK_TIME_SCALE=0.05 >> /etc/batak/settings"
    )
    machine.run(manual("Looking after it"))
    assert machine.play("Hasan", "sign_up") == "Hasan"
    assert machine.play("Hasan", "play_a_match") == "finished"

    # It migrates the database, so that the old version cannot simply be started again.
    repository.publish()
    (repository.folder / "batak_site/asgi.py").write_text("raise SystemExit('A bad release')")
    repository.commit()
    assert "A bad release" in machine.fail(manual("Upgrading"))
    assert running() == released
    assert machine.play("Hasan", "whoami") == "Hasan"

    version = repository.publish()
    machine.run(manual("Upgrading"))
    assert running() == version
    assert "already" in machine.run(manual("Upgrading"))
    assert machine.play("Hasan", "whoami") == "Hasan"
    assert machine.play("Hasan", "play_a_match") == "finished"
    assert machine.play("Zeynep", "sign_up") == "Zeynep"

    refusal = machine.fail(manual("Restoring", BACKUP="/etc/hosts --yes"))
    assert "Traceback" not in refusal
    assert "Nothing was changed" in machine.fail(manual("Going back"))
    assert machine.play("Zeynep", "whoami") == "Zeynep"

    machine.converse(manual("Going back"), [("Go on?", "y")])
    assert running() == released
    assert machine.play("Zeynep", "whoami") == "nobody"
    assert machine.play("Hasan", "whoami") == "Hasan"
