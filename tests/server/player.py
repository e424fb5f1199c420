"""Runs on the test's machine, and uses the site as a browser would: over HTTPS, with cookies."""

import email
import email.policy
import json
import re
import secrets
import signal
import sys
import time
from contextlib import suppress
from http.cookiejar import LWPCookieJar
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from websockets.sync.client import connect

SITE = "https://batak.localhost"
PASSWORD = "kupa-kizi-52"
PATIENCE = 180  # seconds


class Player:
    def __init__(self, name):
        self.name, self.address = name, f"{name.encode().hex()}@example.com"
        self.cookies = LWPCookieJar(f"/shared/{self.address}.cookies")
        with suppress(FileNotFoundError):
            self.cookies.load(ignore_discard=True)
        _wait_for(lambda: self._open("/healthz"))

    def sign_up(self):
        self._open("/accounts/signup/")
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        self._confirm("/accounts/signup/", username=self.name, email=self.address, **passwords)
        return self.whoami()

    def log_in(self):
        """For the first time, and so with a mail to confirm."""
        self._open("/accounts/login/")
        self._confirm("/accounts/login/", login=self.name, password=PASSWORD)
        return self.whoami()

    def whoami(self):
        path, page = self._open("/settings/")
        return self.name if path == "/settings/" and self.name in page else "nobody"

    def begin(self):
        return self._post("/play/practice/", mode="kozmaca")[0]

    def move(self, table):
        """Gives the match's version from before the move, once the site has stored it."""
        frames = (frame for frame in self._play(table) if frame["view"]["deal"])
        turn = next(frame for frame in frames if frame["view"]["deal"]["legal"])
        legal = turn["view"]["deal"]["legal"]
        next(frame for frame in frames if frame["view"]["deal"]["legal"] != legal)
        return turn["version"]

    def play_a_match(self):
        frames = self._play(self.begin())
        return next(phase for frame in frames if (phase := frame["view"]["phase"]) == "finished")

    def _play(self, table):
        """Answers each frame of the match with the first legal move, and then yields it."""
        cookie = "; ".join(f"{each.name}={each.value}" for each in self.cookies)
        url = f"wss{SITE.removeprefix('https')}{table}socket/"
        options = {"origin": SITE, "additional_headers": {"Cookie": cookie}}
        with connect(url, **options, open_timeout=PATIENCE) as socket:

            def send(kind, **fields):
                socket.send(json.dumps({"type": kind, **fields}))

            for frame in map(json.loads, socket):
                if frame["type"] == "ping":
                    send("pong")
                elif frame["type"] == "match":
                    view = frame["view"]
                    if view["shuffle"]["wants_salt"]:
                        send("salt", salt=secrets.token_hex(16))
                    elif view["deal"] and view["deal"]["legal"]:
                        send("move", step=view["step"], move=view["deal"]["legal"][0])
                    yield frame
        raise AssertionError("The site closed the socket.")

    def _confirm(self, form, **fields):
        """Sends the form, and follows the link in the mail that it brings."""
        earlier = set(_mailbox())
        self._post(form, **fields)

        def link():
            for file in set(_mailbox()) - earlier:
                mail = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
                text = mail.get_body(("plain",)).get_content()
                if found := re.search(rf"{SITE}(/accounts/confirm-email/\S+)", text):
                    return found[1]
            return None

        self._post(self._open(_wait_for(link))[0])

    def _post(self, path, **fields):
        [token] = [each.value for each in self.cookies if each.name == "csrftoken"]
        return self._open(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def _open(self, path, data=None):
        request = Request(SITE + path, data, {"Origin": SITE})
        with build_opener(HTTPCookieProcessor(self.cookies)).open(request) as response:
            self.cookies.save(ignore_discard=True)
            return urlsplit(response.url).path, response.read().decode()


def _mailbox():
    return Path("/var/mail/all/new").glob("*")


def _wait_for(attempt):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError(attempt())


if __name__ == "__main__":
    signal.alarm(2 * PATIENCE)  # A match that is stuck would be awaited for ever.
    name, action, *arguments = sys.argv[1:]
    sys.stdout.write(f"{getattr(Player(name), action)(*arguments)}\n")
