"""Finds the files that the core's packages and each of `settings.FEATURES` bring by themselves."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings

CORE = ("game.tables", "game.matches", "game.sockets", "game.chat", "game.inbox")


def modules(name: str) -> list[ModuleType]:
    """Imports the module of this name, such as "urls", from each package that has one, in order."""
    paths = (f"{package}.{name}" for package in (*CORE, *settings.FEATURES))
    return [import_module(path) for path in paths if find_spec(path)]
