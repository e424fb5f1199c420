"""A member who uses a running site over HTTP and the table's socket, without a browser."""

import json
import secrets
import threading
import urllib.parse
import urllib.request
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.servers import wait_for

CSRF_TOKEN = "t" * 32


class Visitor:
    def __init__(self, url, name, session):
        self.url, self.name, self.session = url, name, session
        self.cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"

    def get(self, path):
        with self._open(path) as response:
            return response.read().decode()

    def post(self, path, **fields):
        """The path that the site leads to."""
        data = urllib.parse.urlencode({"csrfmiddlewaretoken": CSRF_TOKEN, **fields}).encode()
        with self._open(path, data) as response:
            return urllib.parse.urlsplit(response.url).path

    def open_table(self, **choices):
        defaults = {"mode": "ihaleli", "speed": "calm", "length": 3, "kind": "private"}
        return self.post("/tables/new/", **{"spectators": "on", **defaults, **choices})

    def connect(self, path, **headers):
        url = f"ws{self.url.removeprefix('http')}{path}socket/"
        return Tab(url, {"Cookie": self.cookie, **headers})

    def _open(self, path, data=None):
        request = urllib.request.Request(self.url + path, data, {"Cookie": self.cookie})
        return urllib.request.urlopen(request)


class Tab:
    """Answers pings and sends a salt, as the page does, and keeps all that it receives."""

    def __init__(self, url, headers):
        self._closing = ExitStack()
        self.socket = self._closing.enter_context(connect(url, additional_headers=headers))
        self.received = []
        self.refusals = []
        self.room = self.match = self.notices = None
        self.lines = {}
        self.done = []
        self.salt = secrets.token_hex(16)
        self.silent = False
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def __enter__(self):
        self.until(lambda: self.room, "the table")
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._closing.close()
        self.reader.join()

    @property
    def table(self):
        return self.room["table"]

    @property
    def view(self):
        return self.match and self.match["view"]

    def send(self, kind, /, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def move(self, move):
        self.send("move", step=self.view["step"], move=move)

    def until(self, condition, what):
        return wait_for(condition, what)

    def ask(self, kind, /, **fields):
        """Sends a chat request, and gives the reason for its refusal, if any."""
        self.send(kind, **fields)
        self.until(lambda: self.done or self.refusals, f"an answer to {kind}")
        return self.refusal()["reason"] if self.refusals else self.done.clear()

    @property
    def heard(self):
        return [line["text"] for _, line in sorted(self.lines.items()) if line["name"]]

    def until_dealt(self):
        self.until(lambda: self.view and self.view["deal"], "the cards")

    def refusal(self):
        self.until(lambda: self.refusals, "a refusal")
        return self.refusals.pop(0)

    def _read(self):
        with suppress(ConnectionClosed):
            for text in self.socket:
                self.received.append(text)
                self._take(json.loads(text))

    def _take(self, frame):
        if frame["type"] == "ping" and not self.silent:
            self.send("pong")
        elif frame["type"] == "table":
            self.room = frame
        elif frame["type"] == "refused":
            self.refusals.append(frame)
        elif frame["type"] == "done":
            self.done.append(frame["request"])
        elif frame["type"] == "sanctions":
            self.notices = frame["notices"]
        elif frame["type"] == "chat":
            kept = {} if frame["whole"] else self.lines
            lines = kept | {line["id"]: line for line in frame["lines"]}
            self.lines = {key: line for key, line in lines.items() if key not in frame["deleted"]}
        elif frame["type"] == "match":
            self.match = frame
            if frame["view"]["shuffle"]["wants_salt"]:
                self.send("salt", salt=self.salt)


def start_match(visitors, stack, **choices):
    """Seats the visitors in order, fills up with bots, and gives the path and a tab for each."""
    path = visitors[0].open_table(**choices)
    tabs = [stack.enter_context(visitor.connect(path)) for visitor in visitors]
    for seat, tab in enumerate(tabs[1:], start=1):
        tab.send("sit", seat=seat)
    host = tabs[0]
    host.until(lambda: sum(map(bool, host.table["seats"])) == len(tabs), "everyone to sit")
    host.send("start", version=host.table["version"])
    for tab in tabs:
        tab.until_dealt()
    return path, tabs


def play_one_move(tabs, rng):
    """Makes a legal move for whichever tab has one, and waits until every tab has seen it."""

    def turn():
        return next(((tab, view) for tab in tabs if (view := tab.view)["deal"]["legal"]), None)

    found = wait_for(lambda: turn() or finished(tabs), "a turn")
    if found is True:
        return
    tab, before = found
    tab.send("move", step=before["step"], move=rng.choice(before["deal"]["legal"][:3]))
    tab.until(lambda: tab.view["deal"]["legal"] != before["deal"]["legal"], "the move")
    version = tab.match["version"]
    wait_for(lambda: all(other.match["version"] >= version for other in tabs), "the others")


def finished(tabs):
    return all(tab.view["phase"] == "finished" for tab in tabs)
