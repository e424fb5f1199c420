"""A Debian that boots under systemd-nspawn, in the network namespace of the test."""

import os
import pty
import re
import secrets
import select
import shlex
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from tests.bench.waiting import wait_for
from tests.server.debian import ROOT

PATIENCE = 600  # seconds for any one command, which only a hang uses up
_CGROUPS = Path("/sys/fs/cgroup")
_HIERARCHIES = [path for name in ("systemd", "unified") if (path := _CGROUPS / name).exists()]


def manual(heading, **placeholders):
    """The commands under that heading of the page."""
    page = (ROOT / "docs/running/server.md").read_text()
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    [commands] = re.findall(r"```sh\n(.*?)\n```", section, re.DOTALL)
    for name, value in {"REPOSITORY": "/shared/repository", **placeholders}.items():
        commands = commands.replace(name, value)
    return commands


class Machine:
    """What is in the folder `shared` outlives its disk."""

    def __init__(self, debian, folder):
        self._debian, self._console = debian, folder / "console"
        self.disk, self.shared = folder / "disk", folder / "shared"
        self._nspawn = None
        self.disk.mkdir()
        self.shared.mkdir()

    def replace_disk(self):
        self.destroy()
        # In memory, since deleting so many files from a real disk takes most of a minute.
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=6G", "disk", self.disk], check=True)
        subprocess.run(["cp", "--archive", f"{self._debian}/disk/.", self.disk], check=True)
        self._boot()

    def reboot(self):
        self._shut_down()
        self._boot()

    def destroy(self):
        self._shut_down()
        if self.disk.is_mount():
            subprocess.run(["umount", "--lazy", self.disk], check=True)

    def run(self, script, **env):
        status, output = self.attempt(script, **env)
        assert status == 0, output + self.attempt("journalctl --unit batak --lines 40")[1]
        return output

    def fail(self, script, **env):
        status, output = self.attempt(script, **env)
        assert status != 0, output
        return output

    def attempt(self, script, **env):
        done = subprocess.run(
            self._shell(script, env),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
        )
        return done.returncode, done.stdout

    def converse(self, script, dialogue):
        """Runs it at a terminal, where each answer is typed once its question has been asked."""
        ours, theirs = pty.openpty()
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        process = subprocess.Popen(self._shell(script, {}), **streams, start_new_session=True)
        os.close(theirs)
        screen, answered, waiting = b"", 0, list(dialogue)
        with os.fdopen(ours, "r+b", 0) as terminal, suppress(OSError):  # once it is closed
            while select.select([terminal], [], [], PATIENCE)[0]:
                screen += terminal.read(4096)
                line = screen[answered:].rpartition(b"\n")[2].decode(errors="replace")
                if line.endswith(": ") and any(asked in line for asked, _ in dialogue):
                    assert waiting, screen.decode()
                    question, answer = waiting.pop(0)
                    assert question in line, screen.decode()
                    terminal.write(f"{answer}\n".encode())
                    answered = len(screen)
        assert (process.wait(PATIENCE), waiting) == (0, []), screen.decode()
        return screen.decode()

    def play(self, *arguments):
        """See player.py. It borrows the site's Python for a WebSocket client."""
        player = "/opt/batak/current/bin/python /tests/player.py"
        return self.run(f"{player} {shlex.join(arguments)}").strip()

    def _shell(self, script, env):
        env = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", **env}
        entering = ("nsenter", "--all", "--target", str(self._init))
        variables = (f"{name}={value}" for name, value in env.items())
        return [*entering, "env", "--ignore-environment", *variables, "sh", "-ec", script]

    def _boot(self):
        # The host may have no systemd to give each machine a control group.
        name = f"batak-{secrets.token_hex(4)}"
        self._cgroups = [hierarchy / name for hierarchy in _HIERARCHIES or [_CGROUPS]]
        joining = "".join(f"mkdir {c}; echo $$ > {c}/cgroup.procs; " for c in self._cgroups)
        nspawn = [
            *("setpriv", "--pdeathsig=TERM", "systemd-nspawn", "--boot"),
            f"--network-namespace-path=/proc/{threading.get_native_id()}/ns/net",
            *("--register=no", "--keep-unit", "--link-journal=no", "--resolv-conf=off"),
            *("--console=read-only", "--hostname=server"),
            f"--machine={name}",
            f"--directory={self.disk}",
            f"--bind={self.shared}:/shared",
            f"--bind-ro={self._debian / 'downloads'}:/downloads",
            f"--bind-ro={Path(__file__).parent}:/tests",
        ]
        with self._console.open("w") as console:
            self._nspawn = subprocess.Popen(
                ["sh", "-ec", f'{joining}exec "$@"', "sh", *nspawn],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
            )
        self._init = wait_for(self._find_init, "systemd", PATIENCE)
        booted = "systemctl is-active multi-user.target"
        wait_for(lambda: self._find_init() and self.attempt(booted)[0] == 0, "the boot", PATIENCE)

    def _find_init(self):
        assert self._nspawn.poll() is None, self._console.read_text()
        for child in psutil.Process(self._nspawn.pid).children():
            with suppress(psutil.Error):
                if child.name() == "systemd":
                    return child.pid
        return None

    def _shut_down(self):
        if self._nspawn:
            self._nspawn.terminate()  # which asks the machine to shut down in good order
            self._nspawn.wait(PATIENCE)
            self._nspawn = None
            subprocess.run(["find", *self._cgroups, "-type", "d", "-delete"], check=False)
