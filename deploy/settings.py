"""The site's environment variables, in a file that the shell can read."""

import re
import shlex
from pathlib import Path

from deploy.system import DATA, USER, SetupError, write

FILE = Path("/etc/batak/settings")
BEHIND_CADDY = {"BATAK_DATA_DIR": str(DATA), "BATAK_HTTPS": "on", "BATAK_PROXIES": "127.0.0.1"}
# PostgreSQL knows the site by its Unix user, so there is no password.
SERVICES = {"DATABASE_URL": "postgres:///batak", "REDIS_URL": "redis://127.0.0.1:6379/0"}

Settings = dict[str, str]

_HEADING = """\
# Batak's settings. Keep a copy off this server: a backup is not whole without it.
# After a change, run: systemctl restart batak
"""


def read(path: Path = FILE) -> Settings:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not a file of settings.") from None
    settings = {}
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        try:
            [assignment] = shlex.split(line)
            name, value = assignment.split("=", 1)
        except ValueError:
            name = value = ""
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise SetupError(f"Line {number} of {path} is not of the form NAME='value'.")
        settings[name] = value
    if settings.get("DATABASE_URL", SERVICES["DATABASE_URL"]) != SERVICES["DATABASE_URL"]:
        raise SetupError(f"{path} has a DATABASE_URL of its own, which the set-up cannot manage.")
    return settings


def save(settings: Settings) -> None:
    lines = (f"{name}={shlex.quote(value)}\n" for name, value in sorted(settings.items()))
    write(FILE, _HEADING + "".join(lines), mode=0o640, group=USER)


def on_postgresql(settings: Settings) -> bool:
    return "DATABASE_URL" in settings
