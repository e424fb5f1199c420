"""An outside bot: a Python file with `choose(view) -> move`. See docs/clients/writing-a-bot.md."""

import multiprocessing
import reprlib
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec

from game.arena import ArenaError
from game.bots.memory import from_due_hand
from game.engine.moves import Move, parse_move
from game.engine.views import DealView


def outside_view(view: DealView) -> dict[str, Any]:
    """Plain JSON values, made anew for each move, so that a bot may do with them as it likes."""
    chooser, view = view.seat, from_due_hand(view)
    fields: dict[str, object] = {
        "variant": view.game.variant,
        "options": view.game.options,
        "phase": view.phase,
        "seat": view.seat,
        "dealer": view.dealer,
        "hand": view.hand,
        "legal": view.legal,
        "calls": view.calls,
        "bids": view.bids,
        "declarer": view.declarer,
        "trump": view.trump,
        "plays": view.plays,
        "tricks_won": view.tricks_won,
        "chooser": chooser,
        "seen_hands": view.seen_hands,
        "buried": view.buried,
    }
    if view.score:
        fields["score"] = view.score
    return msgspec.json.decode(msgspec.json.encode(fields), type=dict[str, Any])


class OutsideBot:
    def __init__(self, path: Path) -> None:
        self._path, self._folder = path, path.resolve().parent
        self._neighbours: dict[str, ModuleType] = {}
        if not path.is_file():
            raise ArenaError(f"{path}: no such file")
        module = ModuleType(f"outside_bot_{id(self)}")
        module.__file__ = str(path)
        sys.modules[module.__name__] = module  # Dataclasses look their module up.
        with self._running():
            exec(compile(path.read_bytes(), path, "exec"), vars(module))  # leaves no __pycache__
        if not callable(getattr(module, "choose", None)):
            raise ArenaError(f"{path}: there is no function choose(view)")
        self._choose: Callable[[dict[str, Any]], object] = module.choose

    def __call__(self, view: DealView, seed: int) -> Move:
        return parse_move(self.answer(outside_view(view)))

    def answer(self, view: dict[str, Any]) -> str:
        """One of the view's legal moves, in the arena and at a site alike."""
        legal: list[str] = list(view["legal"])  # The bot may change the view.
        as_given = msgspec.json.encode(view)
        try:
            with self._running():
                move = self._choose(view)
        except ArenaError as error:
            raise ArenaError(str(error), as_given.decode()) from None
        if not isinstance(move, str) or move not in legal:
            problem = f"{_one_line(reprlib.repr(move))} is not one of: {', '.join(legal)}"
            raise ArenaError(f"{self._path}: {problem}", as_given.decode())
        return legal[legal.index(move)]  # plain, even for a subclass of its own

    @contextmanager
    def _running(self) -> Iterator[None]:
        """What the bot prints stays out of the report, and what it raises is told in a line."""
        try:
            with redirect_stdout(sys.stderr), self._among_neighbours():
                yield
        except (Exception, SystemExit) as error:
            problem = f"{type(error).__name__}: {_one_line(str(error))}"
            raise ArenaError(f"{self._place_of(error)}: {problem}") from None

    def _place_of(self, error: BaseException) -> str:
        """The last line that ran in the bot's file, or in one beside it."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            file = Path(frame.filename)
            if file == self._path or file.parent == self._folder:
                return f"{self._path.with_name(file.name)}, line {frame.lineno}"
        return str(self._path)

    @contextmanager
    def _among_neighbours(self) -> Iterator[None]:
        """It may import the files beside it, even if another bot has its own of the same names."""
        known = len(sys.modules)
        sys.path.insert(0, str(self._folder))
        sys.modules.update(self._neighbours)
        try:
            yield
        finally:
            sys.path.remove(str(self._folder))
            added = list(islice(reversed(sys.modules), max(0, len(sys.modules) - known)))
            own = {name for name in added if self._lies_beside(name)}
            self._neighbours = {
                name: sys.modules.pop(name) for name in added if name.partition(".")[0] in own
            }

    def _lies_beside(self, name: str) -> bool:
        return name in self._neighbours or any(
            (self._folder / each).exists() for each in (name, f"{name}.py")
        )


def _one_line(text: str) -> str:
    return " ".join(text.split())


# An outside bot in a process of its own, so that its socket outlives a crash or a hang.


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
