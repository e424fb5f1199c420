"""The chaos run on two hosts behind the shipped proxy, each in a network namespace of its own.

The proxy, the servers and the players have a third, so nothing touches the machine's network.
"""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from batak_site.running import processes
from tests.bench.chaos import faults
from tests.bench.chaos.run import BOOKS, Report, play_through
from tests.bench.servers import LOOPBACK, throwaway_servers
from tests.bench.site import Site
from tests.bench.waiting import wait_for

PROGRAMS = ("caddy", "ip", "nsenter", "setsid", "unshare")
CADDYFILE = Path(__file__).parents[3] / "deploy" / "Caddyfile"
BRIDGE, HOSTS = "10.77.0.1", {"first": "10.77.0.2", "second": "10.77.0.3"}
LONGEST_RUN = 1200  # seconds


def run(tables: int) -> Report:
    command = ["unshare", "--net", *Site.calling(f"{__name__}.run_in_namespace", tables)]
    output = subprocess.check_output(command, env=processes.environment())
    return msgspec.json.decode(output, type=Report)


def run_in_namespace(tables: int) -> Any:
    with (
        tempfile.TemporaryDirectory(prefix="batak-chaos-") as directory,
        _network() as entrances,
        throwaway_servers(durable=True, addresses=[*LOOPBACK, BRIDGE]) as servers,
        TwoHosts(Path(directory), servers.urls, entrances) as site,
    ):
        return msgspec.to_builtins(play_through(site, _plan(site), tables, (1, 3), _tell))


def _tell(news: str) -> None:
    sys.stderr.write(news + "\n")


class TwoHosts(Site):
    def __init__(self, directory: Path, urls: dict[str, str], entrances: dict[str, str]) -> None:
        self._entrances = entrances
        over_the_bridge = {name: url.replace(LOOPBACK[0], BRIDGE) for name, url in urls.items()}
        upstreams = " ".join(f"{address}:8000" for address in HOSTS.values())
        caddys_own = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(directory))
        super().__init__(directory, 1, over_the_bridge, BATAK_UPSTREAM=upstreams, **caddys_own)
        self.urls = [self.url]
        self.env["BATAK_DOMAIN"] = self.url

    def _commands(self) -> dict[str, Sequence[str]]:
        proxy = ("caddy", "run", "--adapter", "caddyfile", "--config", str(CADDYFILE))
        commands = {"proxy": proxy} | {
            name: (
                "nsenter",
                self._entrances[name],
                *processes.MANAGE,
                "stack",
                "--web",
                "1",
                "--host",
                address,
            )
            for name, address in HOSTS.items()
        }
        return {name: ("setsid", *command) for name, command in commands.items()}

    def start(self) -> None:
        self.launch("proxy")
        self.start_hosts(*HOSTS)

    def start_hosts(self, *names: str) -> None:
        _ip(*(f"link set {name} up" for name in names))
        self.launch(*names)
        for name in names:
            self._wait_until_healthy(f"http://{HOSTS[name]}:8000")

    def kill(self, *names: str) -> None:
        """With all that each has started."""
        for name in names or self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running[name].pid, signal.SIGKILL)
        super().kill(*names)


def _plan(site: TwoHosts) -> dict[str, faults.Fault]:
    def pull_the_plug() -> None:
        wait_for(lambda: site.call(f"{BOOKS}.tables_at_two_processes"), "a table to be split")
        _ip("link set first down")  # First, or its kernel would close the sockets in good order.
        site.kill("first")

    def upgrade(name: str) -> None:
        site.running[name].terminate()
        site.running.pop(name).wait()
        site.start_hosts(name)

    return {
        "the first host dies": pull_the_plug,
        "it comes back": partial(site.start_hosts, "first"),
        **{f"stop and start the {name} host": partial(upgrade, name) for name in reversed(HOSTS)},
    }


@contextmanager
def _network() -> Iterator[dict[str, str]]:
    """Gives, for each host, the option with which `nsenter` enters it."""
    _ip("link set lo up", "link add bridge0 type bridge")
    _ip(f"address add {BRIDGE}/24 dev bridge0", "link set bridge0 up")
    with ExitStack() as held:
        yield {name: _add_host(name, held) for name in HOSTS}


def _add_host(name: str, held: ExitStack) -> str:
    holder = subprocess.Popen(["unshare", "--net", "sleep", str(LONGEST_RUN)])
    held.callback(holder.wait)
    held.callback(holder.kill)
    namespace = Path(f"/proc/{holder.pid}/ns/net")
    wait_for(lambda: namespace.readlink() != Path("/proc/self/ns/net").readlink(), "a namespace")
    _ip(f"link add {name} master bridge0 type veth peer name eth0 netns {holder.pid}")
    inside = ("nsenter", f"--net={namespace}")
    _ip("link set lo up", f"address add {HOSTS[name]}/24 dev eth0", "link set eth0 up", at=inside)
    return inside[1]


def _ip(*commands: str, at: Sequence[str] = ()) -> None:
    subprocess.run([*at, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)
