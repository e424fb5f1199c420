"""`make test-image` runs this, with the image that build_image.sh has made."""

import json
import random
import secrets
import subprocess
import urllib.request
from contextlib import ExitStack

import psutil

from tests.bench.waiting import wait_for
from tests.support.client import finished, play_one_move
from tests.support.servers import throwaway_servers
from tests.support.visitors import sign_up

IMAGE = "localhost/batak"
URL = "http://127.0.0.1:8000"


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def test_the_image_is_healthy_plays_a_match_and_backs_up():
    config = json.loads(output("buildah", "inspect", "--type=image", IMAGE))["Docker"]["config"]
    with throwaway_servers() as servers, ExitStack() as stack:
        container = output("buildah", "from", "--pull-never", IMAGE)
        stack.callback(output, "buildah", "rm", container)
        env = {"SECRET_KEY": secrets.token_hex(32), "ALLOWED_HOSTS": "127.0.0.1", **servers.urls}
        variables = [f"--env={name}={value}" for name, value in env.items()]
        inside = ("buildah", "run", "--isolation=chroot", *variables)
        inside += ("--env=BATAK_TIME_SCALE=0.1", container, "--")

        site = stack.enter_context(subprocess.Popen([*inside, *config["Cmd"]]))
        stack.callback(stop, site)
        wait_for(lambda: urllib.request.urlopen(f"{URL}/healthz").read(), "the site", timeout=300)
        output(*inside, *config["Healthcheck"]["Test"][1:])
        assert output(*inside, "id", "--user") == "999"

        visitor, rng = sign_up(URL, "Ayşe"), random.Random(0)
        with visitor.connect(visitor.post("/play/practice/", mode="kozmaca")) as tab:
            tab.until_dealt()
            while not finished([tab]):
                play_one_move([tab], rng)
        assert "Backed up" in output(*inside, "batak", "backup", "/data")


def stop(site):
    """The signal goes to the stack itself, as an engine would send it."""
    for process in psutil.Process(site.pid).children(recursive=True):
        if process.name() == "batak":
            process.terminate()
