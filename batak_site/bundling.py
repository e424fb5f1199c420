"""Joins each `main.js` and each stylesheet with what it imports, as static files are collected.

On a slow network the table's sixty files cost a phone seconds. A bundler would make the site need
Node, and our modules need none of its powers: they use only named imports and exports.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage

from batak_site import static_files

Read = Callable[[str], str]

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function\*?|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export) .*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.MULTILINE)


class BundlingStorage(CompressedStaticFilesStorage):  # type: ignore[misc]  # It has no types.
    def url(self, name: str) -> str:
        return static_files.address_of(name)

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Iterator[Any]:
        def read(name: str) -> str:
            source, path = paths[name]
            return Path(source.path(path)).read_text("utf-8")

        for name in () if options.get("dry_run") else paths:
            if name.startswith("game/") and name.endswith(("/main.js", ".css")):
                join = joined_script if name.endswith(".js") else joined_styles
                Path(self.path(name)).write_text(join(name, read), "utf-8")
        yield from super().post_process(paths, *args, **options)


def joined_styles(name: str, read: Read) -> str:
    """Only files of the same folder, so that their `url()`s still lead where they did."""
    return _STYLE_IMPORT.sub(lambda found: read(_beside(name, found[1])), read(name))


def joined_script(entry: str, read: Read) -> str:
    """Each module runs in a scope of its own, after those that it imports. A cycle is an error."""
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = [_beside(name, path) for _, path in _IMPORT.findall(read(name))]
            waiting += imports[name]
    order = list(TopologicalSorter(imports).static_order())
    scopes = (_scope(name, read(name), entry, order) for name in order)
    return "const $modules = [];\n" + "".join(scopes)


def _scope(name: str, source: str, entry: str, order: list[str]) -> str:
    def taken(found: re.Match[str]) -> str:
        names = re.sub(r"\s+as\s+", ": ", found[1])
        return f"const {names} = $modules[{order.index(_beside(name, found[2]))}];"

    exported = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub(taken, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} cannot be joined, since it has: {other[0]}")
    own_url = f'new URL("{posixpath.relpath(name, posixpath.dirname(entry))}", import.meta.url)'
    return f"{{\n{body.replace('import.meta.url', own_url)}$modules.push({{{exported}}});\n}}\n"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
