"""Bot accounts at a running site, and `batak bot` as their owner runs it."""

import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.client import CSRF_TOKEN, Tab
from tests.support.commands import bare_environment
from tests.support.servers import wait_for
from tests.support.site import ROOT


def new_token(owner, name):
    fields = f"csrfmiddlewaretoken={CSRF_TOKEN}&name={name}".encode()
    with owner._open("/settings/bots/", fields) as page:
        return re.search("data-token>(.*?)<", page.read().decode())[1]


def press(owner, button):
    """For the owner's first bot that has this button."""
    owner.post(re.search(rf"/settings/bots/\d+/{button}/", owner.get("/settings/bots/"))[0])


def program_socket(site, token, path="/bot/socket/"):
    return Tab(f"ws{site.url.removeprefix('http')}{path}", {"Authorization": f"Bearer {token}"})


class Runner:
    def __init__(self, process, log):
        self.process, self.log = process, log

    @property
    def said(self):
        return self.log.read_text()

    def until_it_says(self, text, times=1):
        wait_for(lambda: self.said.count(text) >= times, f"{text!r} in {self.log}")


@contextmanager
def running(arguments, folder, token):
    """In a home with nothing of a site's, and which it must leave so."""
    log, data = folder / "log", folder / "data"
    env = bare_environment(BATAK_BOT_TOKEN=token, BATAK_DATA_DIR=str(data))
    with log.open("w") as out:
        command = [sys.executable, ROOT / "manage.py", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=out, stderr=out)
    try:
        yield Runner(process, log)
    finally:
        process.terminate()
        process.wait()
    assert "Traceback" not in log.read_text()
    assert not data.exists()
