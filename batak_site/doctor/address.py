"""Reaches the site as a browser would: by its name, through the proxy, and over a socket."""

import http.client
import logging
import secrets
import socket
import ssl
import time
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from accounts.origin import public_url
from batak_site import health
from game.operations import problems
from game.operations.actions import note_finding
from game.operations.problems import ProblemError
from game.sockets.replies import Close

logger = logging.getLogger(__name__)

CHECKS = ("address", "certificate", "socket")
PATIENCE = 15  # seconds
A_DAY = 24 * 60 * 60


def examine(url: str) -> dict[str, ProblemError | None]:
    """Leaves out what could not be tried."""
    try:
        certificate = _visit(url)
    except ssl.SSLError as error:
        text = _(
            "Browsers will refuse the certificate of {url}: {error}. The proxy's log says why it "
            "has no good one. It needs the domain to point here, with ports 80 and 443 open."
        )
        why = getattr(error, "verify_message", "") or error.reason or str(error)
        return {"certificate": ProblemError(text, url=url, error=why.rstrip("."))}
    except socket.gaierror:
        text = _(
            "The domain {domain} is not known. Correct ALLOWED_HOSTS, or give the domain a DNS "
            "record with this server's address."
        )
        return {"address": ProblemError(text, domain=urlsplit(url).hostname)}
    except (OSError, UnicodeError, http.client.HTTPException) as error:
        text = _(
            "Nothing answers at {url}: {error}. Check that the domain points to this server, "
            "that the proxy runs, and that the firewall lets it through."
        )
        return {"address": ProblemError(text, url=url, error=error)}
    except ProblemError as problem:
        return {"address": problem}
    return {"address": None, "certificate": _near_its_end(url, certificate), "socket": _socket(url)}


def watch() -> None:
    """Keeps the operator's page fresh, and tells of a certificate that is not being renewed."""
    if settings.HTTPS and (url := public_url()):
        found = examine(url)
        for check in CHECKS:
            note_finding(check, (problem := found.get(check)) and problem.text)
        if found.get("certificate"):
            title = gettext_noop("The site's certificate is bad, or will soon end")
            logger.error(title, extra={"advice": problems.WHERE_TO_LOOK})


def _visit(url: str) -> Any:
    """Gives the certificate, if there is one."""
    challenge = secrets.token_hex()
    answer, certificate = _get(url, "/healthz", {health.CHALLENGE: challenge})
    if answer.getheader(health.CHALLENGE) != health.answer_to(challenge):
        if answer.status in (502, 503, 504) and not answer.getheader(health.CHALLENGE):
            text = _(
                "The proxy at {url} does not reach the site. Start it, and compare their ports."
            )
        else:
            text = _(
                "{url} leads to another site, or to one with another SECRET_KEY. "
                "Check ALLOWED_HOSTS, the domain's DNS record and the proxy."
            )
        raise ProblemError(text, url=url)
    page, _certificate = _get(url, "/", {})
    if page.status == 301:
        text = _("{url} only redirects to itself. Set BATAK_PROXIES to the address of the proxy.")
        raise ProblemError(text, url=url)
    if page.status >= 400:
        text = _("{url} answers with status {status}. Check ALLOWED_HOSTS, and see the site's log.")
        raise ProblemError(text, url=url, status=page.status)
    return certificate


def _get(url: str, path: str, headers: dict[str, str]) -> tuple[http.client.HTTPResponse, Any]:
    address = urlsplit(url)
    kind = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
    line = kind(address.netloc, timeout=PATIENCE)
    try:
        line.connect()
        certificate = line.sock.getpeercert() if isinstance(line.sock, ssl.SSLSocket) else None
        line.request("GET", path, headers=headers)
        with line.getresponse() as answer:
            answer.read(1_000_000)
            return answer, certificate
    finally:
        line.close()


def _near_its_end(url: str, certificate: Any) -> ProblemError | None:
    """Proxies renew one when a third of its life is left, and some live for only hours."""
    if not certificate:
        return None
    began, ends = (ssl.cert_time_to_seconds(certificate[key]) for key in ("notBefore", "notAfter"))
    if ends - time.time() > min(14 * A_DAY, (ends - began) / 6):
        return None
    text = _(
        "The certificate of {url} ends on {date}. See in the proxy's log why it is not renewed."
    )
    return ProblemError(text, url=url, date=time.strftime("%Y-%m-%d", time.gmtime(ends)))


def _socket(url: str) -> ProblemError | None:
    """Without a login, the site accepts this socket and then closes it with a code of its own."""
    address = f"{url.replace('http', 'ws', 1)}/inbox/socket/"
    try:
        with connect(address, origin=Origin(url), proxy=None, open_timeout=PATIENCE) as line:
            why: object = line.recv(PATIENCE)
    except (OSError, WebSocketException) as error:
        code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else None
        if code == Close.NOT_LOGGED_IN.value:
            return None
        why = error
    text = _(
        "Pages load, but {address} does not open, so nobody can play: {error}. "
        "The proxy must pass on the Host header and WebSocket upgrades."
    )
    return ProblemError(text, address=address, error=why)
