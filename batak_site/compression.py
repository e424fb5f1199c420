"""Compresses static files as they are served, so that running the site needs no build step.

Pages are left alone. They hold secrets, such as a hand, beside text that others choose, and
the compressed size would tell an eavesdropper whether the two match (BREACH).
"""

import gzip
import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

_TEXT_SUFFIXES = (".css", ".js", ".svg")
# JSDoc that has its lines to itself. It is there for tsc, and is a tenth of the table's first load.
_JSDOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


@async_only_middleware
def compress_static_files(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        if not (_is_static_text(request.path) and isinstance(response, StreamingHttpResponse)):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        whole_file = request.method == "GET" and response.status_code == HTTPStatus.OK
        accepted = re_accepts_gzip.search(request.headers.get("Accept-Encoding", ""))
        if whole_file and accepted and not response.has_header("Content-Encoding"):
            return await _compressed(response, request.path)
        return response

    return middleware


def _is_static_text(path: str) -> bool:
    return path.startswith(settings.STATIC_URL) and path.endswith(_TEXT_SUFFIXES)


async def _compressed(file: StreamingHttpResponse, path: str) -> HttpResponse:
    """In one piece: Django's own middleware makes a separate gzip stream of each chunk."""
    text = b"".join([chunk async for chunk in file])
    if path.startswith(f"{settings.STATIC_URL}game/") and path.endswith(".js"):
        text = without_jsdoc(text)
    body = gzip.compress(text, mtime=0)
    headers = {**file.headers, "Content-Encoding": "gzip", "Content-Length": str(len(body))}
    return HttpResponse(body, headers=headers)


def without_jsdoc(script: bytes) -> bytes:
    """Every line keeps its number, for stack traces."""
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)
