"""One version of the site with one set of settings, whether or not it is the one that runs."""

import http.client
import json
import shutil
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template
from typing import Any, Self

from deploy import databases, settings
from deploy.releases import CURRENT
from deploy.system import BACKUPS, DATA, DEPLOY, USER, SetupError, as_user, link, run, say, write

COMMAND = Path("/usr/local/bin/batak")
UNIT = Path("/etc/systemd/system/batak.service")
PATIENCE = 120  # seconds


@dataclass(frozen=True)
class Site:
    release: Path
    settings: settings.Settings

    @classmethod
    def installed(cls) -> Self:
        if not CURRENT.exists():
            raise SetupError("No site is installed here. Run: python3 -m deploy install")
        return cls(CURRENT.resolve(), settings.read())

    @property
    def domains(self) -> list[str]:
        return [each.strip() for each in self.settings["ALLOWED_HOSTS"].split(",")]

    def having(self, changes: dict[str, str]) -> Self:
        return replace(self, settings=self.settings | changes)

    def manage(self, *arguments: str | Path, **options: Any) -> str:
        env = {"PATH": "/usr/bin:/bin", "HOME": str(DATA), **self.settings}
        return run(self.release / "bin/batak", *arguments, env=env, **as_user(USER), **options)

    def send_test_mail(self) -> None:
        address = self.settings["BATAK_OPERATOR_EMAIL"]
        try:
            self.manage("sendtestemail", address)
        except SetupError as error:
            reason = str(error).splitlines()[-1]  # of a stack trace
            if "SMTPAuthenticationError" in reason:
                raise SetupError(f"MAIL_LOGIN or MAIL_PASSWORD was refused: {reason}") from None
            raise SetupError(f"MAIL_SERVER did not take the test mail: {reason}") from None
        say(f"A test mail is on its way to {address}.")

    def has_operator(self) -> bool:
        count = "print(Member.objects.filter(is_superuser=True).count())"
        return self.manage("shell", "--verbosity=0", "--command", count) != "0"

    def add_operator(self, login: dict[str, str]) -> None:
        answers = json.dumps(login | {"email": self.settings["BATAK_OPERATOR_EMAIL"]})
        script = (DEPLOY / "first_operator.py").read_text()
        self.manage("shell", "--verbosity=0", "--command", script, input=answers)

    def back_up(self) -> Path:
        earlier = set(BACKUPS.glob("*.zip"))
        say(self.manage("backup", BACKUPS))
        return max(set(BACKUPS.glob("*.zip")) - earlier)

    def restore(self, backup: Path | None, *, expendable: bool = False) -> None:
        """That file, or else the bucket's newest. If it is refused, the present database stays."""
        keep = False
        if not (expendable or databases.is_empty(self.settings)):
            try:
                self.back_up()
            except SetupError as error:  # A damaged database is a good reason to restore.
                say(f"The present database cannot be backed up: {error}")
                keep = True
        with (
            tempfile.TemporaryDirectory(dir=DATA) as folder,
            databases.emptied(self.settings, keep=keep),
        ):
            source = "--from-bucket"
            if backup:  # The site's user may not reach the original.
                source = str(shutil.copy(backup, folder))
                shutil.chown(source, USER)
                shutil.chown(folder, USER)
            say(self.manage("restore", source))

    def start(self) -> None:
        """Makes this the site that runs, now and after a reboot, and waits until it is healthy."""
        stop()
        settings.save(self.settings)
        link(CURRENT, self.release)
        write(COMMAND, (DEPLOY / "batak.sh").read_text(), mode=0o755)
        command = "stack" if settings.on_postgresql(self.settings) else "serve"
        write(UNIT, Template((DEPLOY / "batak.service").read_text()).substitute(command=command))
        say(f"Starting version {self.release.name}.")
        run("systemctl", "enable", "--now", "batak")
        process, deadline = _main_process(), time.monotonic() + PATIENCE
        while not _is_healthy():
            if process == "0" or _main_process() != process or time.monotonic() > deadline:
                log = run("journalctl", "--unit=batak", "--lines=20", "--output=cat")
                raise SetupError(f"The site did not come up. Its log ends:\n{log}")
            time.sleep(0.5)


def stop() -> None:
    if UNIT.exists():
        run("systemctl", "stop", "batak")


def advise(command: str) -> None:
    """What it finds is for the operator to do next, and no failure of the set-up."""
    subprocess.run([COMMAND, command], check=False)


def _main_process() -> str:
    return run("systemctl", "show", "--value", "--property=MainPID", "batak")


def _is_healthy() -> bool:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", 8000, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
