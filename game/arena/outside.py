"""An outside bot: a Python file with `choose(view) -> move`. docs/bots.md describes the view."""

import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
from msgspec.structs import asdict

from game.arena.errors import ArenaError
from game.engine.moves import Move, parse_move
from game.engine.views import DealView


def outside_view(view: DealView) -> dict[str, Any]:
    """Plain JSON values, made anew for each move, so that a bot may do with them as it likes."""
    fields = {
        "variant": view.game.variant,
        "options": asdict(view.game),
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
    }
    return msgspec.json.decode(msgspec.json.encode(fields), type=dict[str, Any])


class OutsideBot:
    def __init__(self, path: Path) -> None:
        self._path = path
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
        shown = outside_view(view)
        with self._running():
            move = self._choose(shown)
        if not isinstance(move, str) or move not in view.legal:
            chosen = _one_line(reprlib.repr(move))
            raise ArenaError(f"{self._path}: {chosen} is not one of: {', '.join(view.legal)}")
        return parse_move(move)

    @contextmanager
    def _running(self) -> Iterator[None]:
        """What the bot prints stays out of the report, and what it raises is told in a line."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self._path)]
            place = f"{self._path}, line {lines[-1]}" if lines else self._path
            raise ArenaError(f"{place}: {type(error).__name__}: {_one_line(str(error))}") from None


def _one_line(text: str) -> str:
    return " ".join(text.split())
