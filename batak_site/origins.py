"""Keeps other sites from opening a socket with a member's cookies."""

from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings


class SameOriginOnly(BaseMiddleware):
    """Channels' own validator ignores the port, which lets in any other server on the host."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        # Browsers always name an origin. A program that names none has only its own cookies.
        if b"origin" in headers and not _is_ours(headers[b"origin"], headers.get(b"host")):
            return await WebsocketDenier()(scope, receive, send)
        return await super().__call__(scope, receive, send)


def _is_ours(origin: str, host: str | None) -> bool:
    schemes = ("https",) if settings.HTTPS else ("http", "https")
    return origin in (f"{scheme}://{host}" for scheme in schemes)
