import json
import os
import random
import re
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import ExitStack
from pathlib import Path

from tests.bench.servers import throwaway_servers
from tests.bench.waiting import free_port, wait_for
from tests.support.client import play_one_move, start_match
from tests.support.commands import bare_environment
from tests.support.site import ROOT
from tests.support.visitors import sign_up


def children(process):
    return set(
        map(int, Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split())
    )


def test_one_command_runs_the_site_and_keeps_it_running(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def health():
        try:
            return json.load(urllib.request.urlopen(f"{url}/healthz"))
        except urllib.error.HTTPError as error:
            return json.load(error)

    def metric(name):
        request = urllib.request.Request(f"{url}/metrics", headers={"Authorization": "Bearer t"})
        return float(
            re.search(rf"\n{name} (.*)", urllib.request.urlopen(request).read().decode())[1]
        )

    with throwaway_servers() as servers, ExitStack() as stack:
        env = bare_environment(
            **servers.urls,
            SECRET_KEY="key",
            ALLOWED_HOSTS="127.0.0.1",
            BATAK_DATA_DIR=str(tmp_path),
            BATAK_METRICS_TOKEN="t",
            BATAK_PRELOAD_SEARCH="off",
        )
        command = [sys.executable, ROOT / "manage.py", "stack", "--port", str(port)]
        supervisor = stack.enter_context(subprocess.Popen(command, env=env))
        stack.callback(supervisor.terminate)
        wait_for(lambda: all(health().values()), "the site", pause=0.2)
        wait_for(lambda: metric("batak_web_processes") == 2, "both web processes")

        _, tabs = start_match([sign_up(url, "Ayşe"), sign_up(url, "Kemal")], stack)
        play_one_move(tabs, random.Random(0))
        wait_for(lambda: metric("batak_sockets") == 2, "the sockets to be counted")
        wait_for(lambda: metric("batak_move_seconds_count"), "the move to be counted")
        assert {metric("batak_move_seconds_count") for _ in range(10)} == {1}

        servers.redis.kill()
        assert health()["redis"] is False
        latecomer = sign_up(url, "Deniz")
        refused = latecomer.connect(latecomer.open_table())
        refused.reader.join(timeout=30)
        assert refused.socket.close_code == 4503
        servers.redis.start()

        first = children(supervisor)
        assert len(first) == 5
        os.kill(max(first), signal.SIGKILL)
        wait_for(lambda: len(children(supervisor) - first) == 1, "a new process")

        last = children(supervisor)
        supervisor.terminate()
        assert supervisor.wait(timeout=30) == 0
        assert [pid for pid in last if Path(f"/proc/{pid}").exists()] == []
