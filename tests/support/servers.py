"""A PostgreSQL and a Redis of the tests' own, so that no test touches a server that is in use.

`python -m tests.support.servers COMMAND…` runs a command with their URLs in its environment.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path


def find(program):
    """Debian keeps PostgreSQL's server programs off the PATH."""
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    return shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *debian]))


def missing_programs():
    return ", ".join(name for name in ("initdb", "pg_ctl", "redis-server") if not find(name))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, timeout=60, pause=0.02):
    """The first true value of `condition`. A refused connection counts as not yet."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except OSError:
            pass
        time.sleep(pause)
    raise TimeoutError(f"Waited {timeout} s for {what}.")


@contextmanager
def throwaway_servers():
    with ExitStack() as running:
        directory = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="batak-")))
        yield {
            "DATABASE_URL": running.enter_context(_postgresql(directory)),
            "REDIS_URL": running.enter_context(_redis(directory)),
        }


@contextmanager
def _postgresql(directory):
    owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if owner:
        shutil.chown(directory, owner)

    def run(program, *arguments):
        command = [find(program), "-D", directory / "postgresql", *arguments]
        subprocess.run(command, user=owner, cwd=directory, stdout=subprocess.DEVNULL, check=True)

    port = free_port()
    run("initdb", "--username=batak", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
    options = f"-h 127.0.0.1 -p {port} -k {directory} -F"
    run("pg_ctl", "start", "--wait", "--log", directory / "postgresql.log", "-o", options)
    try:
        yield f"postgres://batak@127.0.0.1:{port}/postgres"
    finally:
        run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def _redis(directory):
    port = free_port()
    command = [find("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: socket.create_connection(("127.0.0.1", port)), "Redis").close()
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()


if __name__ == "__main__":
    if missing := missing_programs():
        sys.exit(f"Install PostgreSQL and Redis first. Not found: {missing}.")
    with throwaway_servers() as urls:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls, check=False).returncode)
