"""`make test-image` runs this, with the image that build_image.sh has made."""

import random
import secrets
import subprocess
import urllib.request
from contextlib import ExitStack

from tests.bench.waiting import wait_for
from tests.support.client import finished, play_one_move
from tests.support.servers import throwaway_servers
from tests.support.visitors import sign_up

URL = "http://127.0.0.1:8000"


def podman(*arguments):
    return subprocess.check_output(["podman", *arguments], text=True).strip()


def test_the_image_plays_a_match_is_healthy_and_backs_up():
    with throwaway_servers() as servers, ExitStack() as stack:
        env = {"SECRET_KEY": secrets.token_hex(32), "ALLOWED_HOSTS": "127.0.0.1", **servers.urls}
        variables = [f"--env={name}={value}" for name, value in env.items()]
        options = ("--detach", "--network=host", "--cgroups=disabled", "--pull=never")
        site = podman("run", *options, *variables, "--env=BATAK_TIME_SCALE=0.1", "localhost/batak")
        stack.callback(podman, "rm", "--force", site)
        wait_for(lambda: urllib.request.urlopen(f"{URL}/healthz").read(), "the site", timeout=300)
        podman("healthcheck", "run", site)
        assert podman("exec", site, "id", "--user") == "999"

        visitor, rng = sign_up(URL, "Ayşe"), random.Random(0)
        with visitor.connect(visitor.post("/play/practice/", mode="kozmaca")) as tab:
            tab.until_dealt()
            while not finished([tab]):
                play_one_move([tab], rng)
        assert "Backed up" in podman("exec", site, "batak", "backup", "/data")
        podman("stop", "--time=60", site)
        assert podman("inspect", "--format={{.State.ExitCode}}", site) == "0"
