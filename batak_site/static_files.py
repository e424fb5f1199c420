"""Static files are collected as the site starts, under addresses that name their edition.

The edition is a folder in the address, which a script's imports and a style's images inherit, so
browsers may keep each file for good. Any other edition gives today's file. With hashed names, a
host would answer 404 to a page from another host, all through a rolling upgrade.

ServeStatic compresses each file once. Pages are never compressed: they hold secrets, such as a
hand, beside text that others choose, and their size would tell whether the two match (BREACH).
"""

import fcntl
import hashlib
import re
from collections.abc import Awaitable, Callable
from functools import cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotFound
from django.utils.decorators import async_only_middleware

from batak_site import data_folder

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

SECONDS_KEPT = 365 * 24 * 60 * 60

# Programs and home screens hold these addresses, so they name no edition.
_PICTURES = ("accounts/avatars/", "site/icons/")
_SECONDS_PICTURES_ARE_KEPT = 24 * 60 * 60
_WORKER = "game/push/worker.js"
_DIGITS = 10
_IN_AN_EDITION = re.compile(
    rf"{settings.STATIC_URL}(?P<edition>[0-9a-f]{{{_DIGITS}}})/(?P<name>.+)"
)


def collect() -> None:
    """Leaves a folder that is up to date alone, since another process may be serving it."""
    data_folder.make(settings.DATA_DIR)
    fingerprint.cache_clear()  # The process's edition is of the files collected here.
    root, sources = Path(settings.STATIC_ROOT), fingerprint()
    with root.with_suffix(".lock").open("a+") as collected:
        fcntl.flock(collected, fcntl.LOCK_EX)
        collected.seek(0)
        if collected.read() != sources or not root.is_dir():
            collected.truncate(0)
            call_command("collectstatic", clear=True, interactive=False, verbosity=0)
            collected.write(sources)


@cache
def fingerprint() -> str:
    """Of every static file, and of the scripts' translations."""
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    files = [(name, Path(storage.path(name))) for name, storage in found]
    for folder in settings.LOCALE_PATHS:
        files += [(path.parts[-3], path) for path in Path(folder).glob("*/*/djangojs.mo")]
    digest = hashlib.sha256()
    for name, path in sorted(files):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()


def edition() -> str:
    return fingerprint()[:_DIGITS]


def address_of(name: str) -> str:
    folder = "" if name.startswith(_PICTURES) else f"{edition()}/"
    return f"{settings.STATIC_URL}{folder}{quote(name)}"


def may_be_kept(asked: str | None) -> bool:
    """During an upgrade, a page from another process may ask for an edition that is not here."""
    return asked == edition() and not settings.DEBUG


@async_only_middleware
def serve_any_edition(get_response: Handler) -> Handler:
    """A page that was opened before an upgrade still finds its files."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        keeping = None
        if asked := _IN_AN_EDITION.fullmatch(request.path_info):
            request.path_info = settings.STATIC_URL + asked["name"]
            if may_be_kept(asked["edition"]):
                keeping = f"max-age={SECONDS_KEPT}, public, immutable"
        elif request.path_info.startswith(settings.STATIC_URL):
            name = request.path_info.removeprefix(settings.STATIC_URL)
            if not name.startswith(_PICTURES):
                return HttpResponseNotFound()
            keeping = f"max-age={_SECONDS_PICTURES_ARE_KEPT}, public"
        response = await get_response(request)
        if asked and asked["name"] == _WORKER:
            response["Service-Worker-Allowed"] = "/"  # and not its own folder alone
        if keeping and response.status_code < HTTPStatus.BAD_REQUEST:
            response["Cache-Control"] = keeping
        return response

    return middleware
