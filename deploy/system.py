"""The server: where things are, and how a program is run on it."""

import os
import pwd
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

USER = "batak"
DEPLOY = Path(__file__).resolve().parent
PROGRAM = Path("/opt/batak")
DATA = Path("/var/lib/batak")
BACKUPS = DATA / "backups"


class SetupError(Exception):
    """Its text is all that the operator needs to see."""


def say(text: str) -> None:
    with suppress(OSError):  # The work goes on when the terminal is gone.
        sys.stdout.write(f"{text}\n")
        sys.stdout.flush()


def run(*command: str | Path, **options: Any) -> str:
    """Gives its output, which is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        output = (done.stdout + done.stderr).strip()
        raise SetupError(output or f"{command[0]} failed with status {done.returncode}.")
    return str(done.stdout).strip()


def as_user(name: str) -> dict[str, Any]:
    """Options for `run`."""
    return {"user": name, "group": name, "extra_groups": [], "cwd": pwd.getpwnam(name).pw_dir}


def write(path: Path, text: str, mode: int = 0o644, group: str = "root") -> None:
    """Whole or not at all, and never readable by more people than `mode` allows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    shutil.chown(draft.name, group=group)
    Path(draft.name).chmod(mode)
    Path(draft.name).replace(path)


def link(path: Path, target: Path) -> None:
    draft = path.with_name(f".{path.name}")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target)
    draft.replace(path)


def install_packages(*names: str) -> None:
    states = run("dpkg-query", "--show", "--showformat", "${Package} ${db:Status-Status}\n")
    if missing := [name for name in names if f"{name} installed" not in states.splitlines()]:
        say(f"Installing {', '.join(missing)}.")
        # A new server often runs its own upgrades in its first minutes.
        apt = ("apt-get", "--yes", "--no-install-recommends", "--option=DPkg::Lock::Timeout=300")
        run(*apt, "update")
        run(*apt, "install", *missing, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


def add_user() -> None:
    if USER not in {user.pw_name for user in pwd.getpwall()}:
        run("useradd", "--system", "--user-group", "--home", DATA, "--shell", "/bin/false", USER)
    run("install", "--directory", "--mode=700", "--owner", USER, "--group", USER, DATA, BACKUPS)
