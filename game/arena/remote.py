"""Plays an outside bot's file at a site, over the program's socket (docs/clients/protocol.md)."""

import json
import random
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from ssl import SSLCertVerificationError
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game.arena import ArenaError
from game.arena.outside import Thinker

Frame = dict[str, Any]

FIRST_RETRY, LONGEST_RETRY = 0.5, 10  # seconds
GLANCE = 0.02  # seconds between looks at a bot that is thinking
SALT_BYTES = 16
# Close codes
BAD_TOKEN, REPLACED, SEAT_GONE = 4401, 4409, 4410


@dataclass
class Turn:
    step: str
    view: Frame
    asked_at: float
    not_before: float  # so that people can follow the play
    move: str | None = None


class RemoteBot:
    def __init__(self, path: Path, site: str, token: str, say: Callable[[str], None]) -> None:
        self._path, self._site, self._say = path, site, say
        self._headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        self._thinker = Thinker(path)
        self._turn: Turn | None = None
        self._is_seated = False
        self._match: Frame | None = None
        self._refusal = ""  # why the site is about to close the socket
        self._failures = 0  # to connect, in a row

    def run(self) -> None:
        """Until it is interrupted. Raises ArenaError for what trying again would not mend."""
        try:
            self._thinker.answer(patience=None)
            while True:
                try:
                    self._visit()
                except (OSError, WebSocketException) as error:
                    self._recover_from(error)
        finally:
            self._thinker.stop()

    def _visit(self) -> None:
        # A seat or a turn that still stands is sent again.
        self._is_seated, self._turn, self._refusal = False, None, ""
        url = f"ws{self._site.removeprefix('http')}/bot/socket/"
        with connect(url, additional_headers=self._headers) as socket:
            while True:
                with suppress(TimeoutError):
                    self._take(json.loads(socket.recv(GLANCE if self._turn else None)), socket)
                self._move_if_ready(socket)

    def _recover_from(self, error: Exception) -> None:
        code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None
        status = error.response.status_code if isinstance(error, InvalidStatus) else None
        if code == BAD_TOKEN:
            raise ArenaError(self._refusal or "The token no longer works.")
        if code == REPLACED:
            raise ArenaError("Another copy of this bot has connected, and plays from now on.")
        if status and status < HTTPStatus.TOO_MANY_REQUESTS:
            raise ArenaError(f"{self._site} has no socket for bots: it answers {status}.")
        if isinstance(error, SSLCertVerificationError):
            raise ArenaError(f"{self._site} cannot be trusted: {error.verify_message}.")
        if code == SEAT_GONE:
            self._say("No longer at a table.")
            return
        if not self._failures:
            self._say(f"No connection to {self._site} ({error}). Trying again until there is.")
        wait = min(FIRST_RETRY * 2 ** min(self._failures, 10), LONGEST_RETRY)
        self._failures += 1
        time.sleep(wait * random.uniform(0.5, 1))

    def _take(self, frame: Frame, socket: ClientConnection) -> None:
        match frame["type"]:
            case "ping":
                _send(socket, "pong")
            case "welcome":
                self._failures = 0
                self._say(f"Connected as {frame['name']}. A host can invite it by that name.")
            case "table" if not self._is_seated:
                self._is_seated = True
                sitters = (seat["name"] for seat in frame["table"]["seats"] if seat)
                self._say(f"At a table: {', '.join(filter(None, sitters))}.")
            case "match":
                self._take_match(frame)
                if frame["view"]["shuffle"]["wants_salt"]:  # The first to arrive stands.
                    _send(socket, "salt", salt=secrets.token_hex(SALT_BYTES))
            case "turn":
                self._begin_turn(frame)
            case "refused" if frame["request"] is None:
                self._refusal = frame["message"]
            case "refused" if frame["request"] == "move":
                self._say(f"The site refused the move: {frame['message']}")

    def _take_match(self, frame: Frame) -> None:
        view, seat = frame["view"], frame["view"]["seat"]
        if seat is None:
            return
        same = self._match and self._match["match"] == frame["match"]
        before = self._match["view"] if self._match and same else None
        self._match = frame
        if before and view["players"][seat]["timeouts"] > before["players"][seat]["timeouts"]:
            self._say(f"{self._why_late()}The clock ran out, and the site moved for the bot.")
        if self._turn and not (view["step"] == self._turn.step and view["deal"]["legal"]):
            self._turn = None
            self._free_the_thinker()
        if view["phase"] == "finished" and before and before["phase"] != "finished":
            place, points = view["standings"]["places"][seat], view["totals"][seat]
            address = f"{self._site}/matches/{frame['match']}/"
            self._say(f"Finished in place {place}, with {points} points: {address}")

    def _why_late(self) -> str:
        if self._turn is None or self._turn.move:
            return ""
        waited = time.monotonic() - self._turn.asked_at
        return f"{self._path}: too slow, with no move after {waited:.1f} s. "

    def _free_the_thinker(self) -> None:
        """It may be in an endless loop, so it is loaded afresh."""
        if self._thinker.is_thinking or not self._thinker.is_alive:
            self._thinker.stop()
            self._thinker = Thinker(self._path)

    def _begin_turn(self, frame: Frame) -> None:
        now = time.monotonic()
        self._turn = Turn(frame["step"], frame["view"], now, now + frame["pause"] / 1000)
        if not self._thinker.is_alive:
            self._free_the_thinker()
        self._thinker.ask(frame["view"])

    def _move_if_ready(self, socket: ClientConnection) -> None:
        if (turn := self._turn) is None:
            return
        try:
            turn.move = turn.move or self._thinker.answer()
        except ArenaError as error:
            self._say(f"{error}. It makes no move, and its clock runs. Its view was:")
            self._say(json.dumps(turn.view))
            self._turn = None
            self._free_the_thinker()
        if turn.move and time.monotonic() >= turn.not_before:
            self._turn = None
            _send(socket, "move", step=turn.step, move=turn.move)


def _send(socket: ClientConnection, kind: str, **fields: str) -> None:
    socket.send(json.dumps({"type": kind, **fields}))
