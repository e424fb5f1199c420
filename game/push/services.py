"""The browsers' push services: which of them the site posts to, its key, and one post."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from typing import Annotated, NamedTuple

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe
from msgspec import Meta, Struct

LONGEST_ADDRESS = 2048
TIMEOUT = 5  # seconds to connect, and as many for the answer
SHORTEST_WAIT, USUAL_WAIT, LONGEST_WAIT = 1, 30, 60 * 60  # seconds, before another try

# Narrower than a URL, so that no two parsers can disagree about the host.
_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]+)?)/[\w.~%:/?=&+-]*", re.ASCII)
_BROWSERS_OWN = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt17\.google\.com   # Chrome and Samsung Internet; Chromium
        | updates\.push\.services\.mozilla\.com
        | ([a-z0-9-]+\.)+push\.apple\.com
        | ([a-z0-9-]+\.)+notify\.windows\.com       # Edge
    )""",
    re.VERBOSE,
)


class Keys(Struct):
    """A browser's own, with which only it can read what is sent."""

    p256dh: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{87}=?\Z")]
    auth: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22}(==)?\Z")]

    def __post_init__(self) -> None:
        point = urlsafe_b64decode(self.p256dh + "=")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)  # or a ValueError


class Address(Struct):
    """What the site needs of `PushSubscription.toJSON()`."""

    endpoint: Annotated[str, Meta(max_length=LONGEST_ADDRESS)]
    keys: Keys


class Answer(NamedTuple):
    status: int
    wait: timedelta = timedelta(seconds=USUAL_WAIT)  # if it is worth another try


def service_of(endpoint: str) -> str | None:
    """Its origin. None unless it is a browser's own service, or one that the operator has named."""
    if found := _ADDRESS.fullmatch(endpoint):
        origin = found["origin"]
        if origin in settings.PUSH_SERVICES or _BROWSERS_OWN.fullmatch(origin):
            return origin
    return None


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from SECRET_KEY. A new one of those ends every login, and so every subscription."""
    digest = salted_hmac("push", "VAPID", algorithm="sha256").digest()
    # From 1 to 2²⁵⁵, which is below the curve's order.
    return ec.derive_private_key((int.from_bytes(digest) >> 1) + 1, ec.SECP256R1())


def post(address: Address, payload: bytes, headers: dict[str, str], contact: str) -> Answer:
    """It touches no database. A service that cannot be reached counts as one that answers 503."""
    # Here, since pywebpush brings aiohttp, which would slow every process's start.
    from py_vapid import Vapid  # type: ignore[import-untyped]
    from pywebpush import WebPusher  # type: ignore[import-untyped]

    keys = {"p256dh": address.keys.p256dh, "auth": address.keys.auth}
    body = WebPusher({"endpoint": address.endpoint, "keys": keys}).encode(payload)["body"]
    claims = {
        "aud": service_of(address.endpoint),
        "sub": f"mailto:{parseaddr(contact or settings.DEFAULT_FROM_EMAIL)[1]}",
        "exp": int((timezone.now() + timedelta(hours=12)).timestamp()),
    }
    signature = Vapid(_private_key(), {"no-strict": True}).sign(claims)
    try:
        # pywebpush's own post would follow a redirect, and read an answer of any length.
        with requests.post(
            address.endpoint,
            body,
            headers={**headers, **signature, "Content-Encoding": "aes128gcm"},
            timeout=TIMEOUT,
            allow_redirects=False,
            stream=True,
        ) as response:
            return Answer(response.status_code, _wait(response.headers.get("Retry-After", "")))
    except requests.RequestException:
        return Answer(HTTPStatus.SERVICE_UNAVAILABLE)


def _wait(retry_after: str) -> timedelta:
    seconds: float = USUAL_WAIT
    if retry_after.isdecimal():
        seconds = float(retry_after)
    elif moment := parse_http_date_safe(retry_after):
        seconds = moment - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, SHORTEST_WAIT), LONGEST_WAIT))
