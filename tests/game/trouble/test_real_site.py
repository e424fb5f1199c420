"""Real processes fail, and a mail server and a stand-in for Sentry listen on loopback."""

import gzip
import json
import logging
import secrets
import subprocess
import threading
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.db import OperationalError
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from batak_site.running import processes
from tests.bench.waiting import wait_for

SECRET = secrets.token_hex(8)
ERRORS = ("KeyError", "LookupError", "ArithmeticError")


@pytest.fixture
def sentry():
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            if self.headers["Content-Encoding"] == "br":
                import brotli  # The SDK prefers it wherever it is installed.

                server.received.append(brotli.decompress(body).decode())
            else:
                server.received.append(gzip.decompress(body).decode())
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def break_everything(site):
    for url in site.urls * 3:
        headers = {"Cookie": f"sessionid={SECRET}", "Authorization": f"Bearer {SECRET}"}
        request = urllib.request.Request(f"{url}/faulty/{SECRET}/?key={SECRET}", headers=headers)
        with pytest.raises(urllib.error.HTTPError, match="500"):
            urllib.request.urlopen(request)
        with connect(f"ws{url[4:]}/faulty/socket/", origin=url) as socket:
            socket.send(SECRET)
            with pytest.raises(ConnectionClosed):
                socket.recv()


def fail_once_and_exit():
    logging.getLogger("django.request").error("", exc_info=OperationalError())
    logging.getLogger("batak_site.backups").error("The backup failed", extra={"advice": "Mend it."})


def test_each_cause_is_told_once_over_all_processes_and_a_restart(start_site, mail_server, sentry):
    site = start_site(
        time_scale=1,
        DJANGO_SETTINGS_MODULE="tests.toy.faulty.settings",
        EMAIL_URL=f"smtp://127.0.0.1:{mail_server.port}",
        BATAK_OPERATOR_EMAIL="kahveci@example.com",
        SENTRY_DSN=f"http://key@127.0.0.1:{sentry.server_port}/1",
    )

    def mailed():
        return "".join(mail.get_content() for mail in mail_server.received)

    def noted():
        troubles = json.loads((site.log.parent / "trouble.json").read_text())["troubles"].values()
        return [each["count"] for each in troubles if each["mailed_at"] and each["cause"]["error"]]

    times = 3 * len(site.urls)
    try:
        break_everything(site)
        wait_for(lambda: noted() == [times] * 3, "the mails")
        wait_for(lambda: all(each in "".join(sentry.received) for each in ERRORS), "Sentry")
        site.kill()
        site.start()
        break_everything(site)
        wait_for(lambda: noted() == [2 * times] * 3, "the second round")
        site.call(f"{__name__}.fail_once_and_exit")
    finally:
        site.kill()
        log = site.log.read_text()
        site.log.write_text("")

    assert [mailed().count(each) for each in (*ERRORS, "Mend it.")] == [1, 1, 1, 1]
    assert "Veritabanı kullanılamıyor" in mailed()
    assert "tests.toy.faulty.tasks, line 6, in fail" in mailed()
    assert SECRET in log
    assert SECRET not in mailed() + "".join(sentry.received)
    assert "://" not in mailed()
    events = [json.loads(each.splitlines()[2]) for each in sentry.received]
    assert not {"request", "user", "extra", "breadcrumbs"} & {key for e in events for key in e}
    assert "The backup failed" in [event["message"] for event in events]


@pytest.mark.parametrize(
    ("dsn", "said"), [("https://key@127.0.0.1/7", "False"), ("127.0.0.1/7", "SENTRY_DSN must look")]
)
def test_sentry_is_not_loaded_at_the_start_but_its_address_is_checked(dsn, said):
    script = "import django, sys; django.setup(); print('sentry_sdk' in sys.modules)"
    env = processes.environment(SENTRY_DSN=dsn, DJANGO_SETTINGS_MODULE="batak_site.settings")
    command = [*processes.MANAGE, "shell", "--no-imports", "--command", script]
    run = subprocess.run(command, env=env, capture_output=True, text=True)
    assert said in run.stdout + run.stderr
