"""A throw-away PostgreSQL and Redis on loopback, so that no run touches a server that is in use."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.bench.waiting import free_port, listens, wait_for

LOOPBACK = ("127.0.0.1",)


def find(program: str) -> str:
    """Empty if it is not installed. Debian keeps PostgreSQL's server programs off the PATH."""
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *debian])) or ""


def missing_programs() -> str:
    return ", ".join(name for name in ("initdb", "pg_ctl", "redis-server") if not find(name))


class PostgreSQL:
    def __init__(
        self, directory: Path, *, durable: bool, addresses: Sequence[str] = LOOPBACK
    ) -> None:
        port = free_port()
        self.url = f"postgres://batak@127.0.0.1:{port}/postgres"
        self._directory = directory
        self._options = (
            f"-h {','.join(addresses)} -p {port} -k {directory}{'' if durable else ' -F'}"
        )
        self._owner = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._running = False
        if self._owner:
            shutil.chown(directory, self._owner)
        self._run("initdb", "--username=batak", "--auth=trust", "-EUTF8", "--no-locale", "-N")
        (directory / "postgresql" / "pg_hba.conf").write_text("host all all samenet trust\n")

    def start(self) -> None:
        self._running = True
        self._run("pg_ctl", "start", "--wait", "--log", "postgresql.log", "-o", self._options)

    def kill(self) -> None:
        """Without a checkpoint, so that the next start has to recover as from a crash."""
        if self._running:
            self._run("pg_ctl", "stop", "--mode=immediate")
            self._running = False

    @property
    def pid(self) -> int:
        return int((self._directory / "postgresql" / "postmaster.pid").read_text().split()[0])

    def _run(self, program: str, *arguments: str) -> None:
        command = [find(program), "-D", str(self._directory / "postgresql"), *arguments]
        subprocess.run(
            command, user=self._owner, cwd=self._directory, stdout=subprocess.DEVNULL, check=True
        )


class Redis:
    def __init__(self, directory: Path, addresses: Sequence[str] = LOOPBACK) -> None:
        self._addresses = addresses
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self._directory = directory
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        options = ["--bind", *self._addresses, "--port", str(self._port), "--save", ""]
        options += ["--protected-mode", "no"]
        self._process = subprocess.Popen(
            [find("redis-server"), *options], cwd=self._directory, stdout=subprocess.DEVNULL
        )
        wait_for(lambda: listens(self._port), "Redis")

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    @property
    def pid(self) -> int:
        assert self._process is not None
        return self._process.pid


class Servers(NamedTuple):
    postgresql: PostgreSQL
    redis: Redis

    @property
    def urls(self) -> dict[str, str]:
        return {"DATABASE_URL": self.postgresql.url, "REDIS_URL": self.redis.url}

    @property
    def pids(self) -> dict[str, int]:
        return {"postgresql": self.postgresql.pid, "redis": self.redis.pid}


@contextmanager
def throwaway_servers(
    *, durable: bool = False, addresses: Sequence[str] = LOOPBACK
) -> Iterator[Servers]:
    """If `durable`, PostgreSQL waits for the disk at each commit, as it does in production."""
    with ExitStack() as running:
        directory = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="batak-")))
        servers = Servers(
            PostgreSQL(directory, durable=durable, addresses=addresses), Redis(directory, addresses)
        )
        for server in (servers.postgresql, servers.redis):
            running.callback(server.kill)
            server.start()
        yield servers
