"""A real site on loopback, started with the commands that the docs give."""

import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

from tests.support.client import Visitor
from tests.support.servers import free_port, wait_for

ROOT = Path(__file__).parents[2]

# Sign-ups are rate-limited and slow on purpose, so most tests take a member who is logged in.
MAKE_MEMBERS = """
import json
from django.test import Client
from accounts.models import Member

def session(name):
    client = Client()
    client.force_login(Member.objects.create_user(name))
    return client.cookies["sessionid"].value

print(json.dumps([[f"Oyuncu{n}", session(f"Oyuncu{n}")] for n in range(60)]))
"""


class Site:
    """With `service_urls`: two Daphne processes, a Celery worker and beat. Without: one process."""

    def __init__(self, directory, time_scale, service_urls):
        self.log = directory / "log"
        self.cwd = directory / "cwd"
        self.cwd.mkdir()
        self.ports = [free_port() for _ in range(2 if service_urls else 1)]
        self.urls = [f"http://127.0.0.1:{port}" for port in self.ports]
        self.url = self.urls[0]
        self.on_services = bool(service_urls)
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "batak_site.settings",
            "PYTHONPATH": str(ROOT),
            "BATAK_DATA_DIR": str(directory),
            "BATAK_TIME_SCALE": str(time_scale),
            **(service_urls or {"DATABASE_URL": "", "REDIS_URL": ""}),
        }
        self.processes = []
        self.sessions = None

    def __enter__(self):
        if self.on_services:
            self.manage("migrate")
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
        assert list(self.cwd.iterdir()) == [], "the site writes only to its data folder"

    def start(self):
        with self.log.open("a") as log:
            self.processes = [
                subprocess.Popen(
                    [sys.executable, *c], cwd=self.cwd, env=self.env, stdout=log, stderr=log
                )
                for c in self._commands()
            ]
        for url in self.urls:
            wait_for(lambda url=url: self._answers(url), f"the site; see {self.log}")

    def kill(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def manage(self, *arguments):
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.check_output(command, cwd=ROOT, env=self.env, text=True)

    def visitor(self):
        """A new member. One after another, they are spread over the web processes."""
        if self.sessions is None:
            self.sessions = json.loads(self.manage("shell", "--no-imports", "-c", MAKE_MEMBERS))
        name, session = self.sessions.pop()
        return Visitor(self.urls[len(self.sessions) % len(self.urls)], name, session)

    def _answers(self, url):
        assert all(process.poll() is None for process in self.processes), self.log.read_text()
        with urllib.request.urlopen(f"{url}/healthz") as response:
            return response.status == 200

    def _commands(self):
        if not self.on_services:
            return [[ROOT / "manage.py", "serve", "--port", str(self.ports[0])]]
        return [
            *(["-m", "daphne", "-p", str(p), "batak_site.asgi:application"] for p in self.ports),
            ["-m", "celery", "-A", "batak_site", "worker"],
            ["-m", "celery", "-A", "batak_site", "beat"],
        ]
