"""A real site on loopback, made of the processes that `serve` and `stack` run."""

import json
import secrets
import subprocess
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from batak_site.running import processes
from tests.bench.waiting import free_port, wait_for

WEB_PROCESSES = 2


class Site:
    """With `service_urls`: web processes, both workers and beat. Without: one process.

    Each web process has a port of its own, so that a client can choose one.
    """

    def __init__(
        self,
        directory: Path,
        time_scale: float,
        service_urls: Mapping[str, str] | None,
        **variables: str,
    ) -> None:
        self.log = directory / "log"
        self.cwd = directory / "cwd"
        self.cwd.mkdir()
        self.ports = [free_port() for _ in range(WEB_PROCESSES if service_urls else 1)]
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]
        self.url = self.urls[0]
        self.on_services = bool(service_urls)
        # Nothing of a real site, whose settings this shell may hold, must reach this one.
        own = {
            "DJANGO_SETTINGS_MODULE": "batak_site.settings",
            "BATAK_DATA_DIR": str(directory),
            "BATAK_TIME_SCALE": str(time_scale),
            "SECRET_KEY": secrets.token_hex(32),
            "ALLOWED_HOSTS": "127.0.0.1,localhost",
            "BATAK_BACKUP_DAYS": "0",  # A backup would slow what is being measured.
            "BATAK_EVENING_TOURNAMENT": "off",  # Nothing may depend on the time of day.
            **dict.fromkeys(("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "BATAK_HTTPS"), ""),
            "SENTRY_DSN": "",
        }
        self.env = processes.environment(**own | dict(service_urls or {}) | variables)
        self.commands = self._commands()
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        if self.on_services:
            self.manage("migrate")
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self.launch(*self.commands)
        for url in self.urls:
            self._wait_until_healthy(url)

    def launch(self, *names: str) -> None:
        with self.log.open("a") as log:
            for name in names:
                self.running[name] = subprocess.Popen(
                    self.commands[name], cwd=self.cwd, env=self.env, stdout=log, stderr=log
                )

    def kill(self, *names: str) -> None:
        """With SIGKILL. Without names, all."""
        doomed = [self.running.pop(name) for name in names or list(self.running)]
        for process in doomed:
            process.kill()
        for process in doomed:
            process.wait()

    @property
    def pids(self) -> dict[str, int]:
        return {name: process.pid for name, process in self.running.items()}

    @property
    def web(self) -> list[str]:
        """The names of the processes that hold sockets, in the order of their ports."""
        return list(self.commands)[: len(self.ports)]

    def manage(self, *arguments: str) -> str:
        return self._output([*processes.MANAGE, *arguments])

    def call(self, function: str, *arguments: Any) -> Any:
        """Runs a function, by its dotted path, on this site's database. It takes and gives JSON."""
        return json.loads(self._output(self.calling(function, *arguments)))

    @staticmethod
    def calling(function: str, *arguments: Any) -> Sequence[str]:
        module, _, name = function.rpartition(".")
        script = (
            f"import json; from {module} import {name} as function; "
            f"print(json.dumps(function(*json.loads({json.dumps(arguments)!r}))))"
        )
        return [*processes.MANAGE, "shell", "--no-imports", "--command", script]

    def _output(self, command: Sequence[str]) -> str:
        return subprocess.check_output(command, cwd=self.cwd, env=self.env, text=True)

    def _commands(self) -> dict[str, Sequence[str]]:
        if not self.on_services:
            return {"serve": (*processes.MANAGE, "serve", "--port", str(self.ports[0]))}
        each_port = [processes.web("127.0.0.1", port) for port in self.ports]
        web = {f"web{n}": each for n, each in enumerate(processes.on_own_cores(each_port))}
        return {**web, "alarms": processes.ALARMS, "bots": processes.BOTS, "beat": processes.BEAT}

    def _wait_until_healthy(self, url: str) -> None:
        def healthy() -> bool:
            if any(process.poll() is not None for process in self.running.values()):
                raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")
            with urllib.request.urlopen(f"{url}/healthz", timeout=15):
                return True

        wait_for(healthy, f"the site; see {self.log}", pause=0.1)
