"""Who a request is from: the client behind a trusted proxy, and the site that opened a socket."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings


class BehindProxies(BaseMiddleware):
    """Takes the client's address and scheme from a proxy in BATAK_PROXIES, and from nobody else.

    Daphne's --proxy-headers believes any peer, and takes the entry that the client wrote.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        # Daphne takes this from any client's header, and Django would begin every link with it.
        scope = {**scope, "root_path": ""}
        if scope.get("client") and _is_proxy(_parse(scope["client"][0])):
            scope["client"] = [_client(scope), 0]
            if _entries(scope, b"x-forwarded-proto")[-1:] == ["https"]:
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        return await super().__call__(scope, receive, send)


def _client(scope: Any) -> str:
    """Each proxy appends its peer, so the last entry that is no proxy is the last to be true."""
    client: str = scope["client"][0]
    for address in map(_parse, reversed(_entries(scope, b"x-forwarded-for"))):
        if address is None:
            break
        client = str(address)
        if not _is_proxy(address):
            break
    return client


def _entries(scope: Any, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [entry.strip() for line in lines for entry in line.split(",")]


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.PROXIES)


class SameOriginOnly(BaseMiddleware):
    """Keeps other sites from opening a socket with a member's cookies.

    Channels' own validator ignores the port, which lets in any other server on the host.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        # Browsers always name an origin. A program that names none has only its own cookies.
        if b"origin" in headers and not _is_ours(headers[b"origin"], headers.get(b"host")):
            return await WebsocketDenier()(scope, receive, send)
        return await super().__call__(scope, receive, send)


def _is_ours(origin: str, host: str | None) -> bool:
    schemes = ("https",) if settings.HTTPS else ("http", "https")
    return origin in (f"{scheme}://{host}" for scheme in schemes)
