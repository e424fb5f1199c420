"""An outside bot in a process of its own, so that its socket outlives a crash or a hang."""

import multiprocessing
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from game.arena import ArenaError
from game.arena.outside import OutsideBot


class Thinker:
    """It loads the file, and gives "" for that. Then it gives a move for each view."""

    def __init__(self, path: Path) -> None:
        self._path = path
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_think, args=(path, far_end))
        self._process.start()
        far_end.close()
        self._owed, self._has_loaded = 1, False

    @property
    def is_thinking(self) -> bool:
        return self._has_loaded and self._owed > 0

    @property
    def is_alive(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def ask(self, view: dict[str, Any]) -> None:
        self._owed += 1
        with suppress(OSError):  # It has died, which `answer` will tell.
            self._pipe.send(view)

    def answer(self, patience: float | None = 0) -> str | None:
        """To the last question, or None if that takes longer. Raises ArenaError for a failure."""
        while self._owed and self._pipe.poll(patience):
            self._owed -= 1
            try:
                answer: str | ArenaError = self._pipe.recv()
            except (EOFError, OSError):
                self._process.join()
                code = self._process.exitcode
                raise ArenaError(f"{self._path}: its process died, with code {code}") from None
            if isinstance(answer, ArenaError):
                raise answer
            self._has_loaded = True
            if not self._owed:
                return answer
        return None

    def stop(self) -> None:
        self._owed = 0
        self._pipe.close()
        self._process.kill()
        self._process.join()


def _think(path: Path, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops this one.
    with suppress(EOFError, ConnectionError):
        try:
            bot = OutsideBot(path)
        except ArenaError as error:
            pipe.send(error)
            return
        pipe.send("")
        while True:
            view = pipe.recv()
            try:
                pipe.send(bot.answer(view))
            except ArenaError as error:
                pipe.send(error)
