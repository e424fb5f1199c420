"""The proxy, which gets the certificate. Its other sites are left as they are."""

import socket
import ssl
import time
from pathlib import Path

from deploy.system import DEPLOY, SetupError, run, say, write

MAIN = Path("/etc/caddy/Caddyfile")
OURS = Path("/etc/caddy/batak.caddy")
PATIENCE = 90  # seconds


def serve(domains: list[str]) -> None:
    site = (DEPLOY / "Caddyfile").read_text().replace("{$BATAK_DOMAIN}", ", ".join(domains))
    write(OURS, site.replace("{$BATAK_UPSTREAM:site:8000}", "127.0.0.1:8000"))
    if (line := f"import {OURS}") not in (others := MAIN.read_text()):
        is_debians_example = str(MAIN) not in run("dpkg", "--verify", "caddy")
        write(MAIN, f"{line}\n" if is_debians_example else f"{others}\n{line}\n")
    try:
        run("systemctl", "enable", "caddy")
        run("systemctl", "reload-or-restart", "caddy")
    except SetupError:
        log = run("journalctl", "--unit=caddy", "--lines=5", "--output=cat")
        raise SetupError(f"Caddy does not start. Is port 80 or 443 taken?\n{log}") from None


def await_certificate(domain: str) -> None:
    """An authority gives one only after it has reached this very server by that name."""
    say(f"Waiting for the certificate of {domain}.")
    deadline = time.monotonic() + PATIENCE
    while not _has_certificate(domain):
        if time.monotonic() > deadline:
            addresses = {str(each[4][0]) for each in socket.getaddrinfo(domain, None)}
            raise SetupError(
                f"DOMAIN: {domain} got no certificate. It leads to {', '.join(sorted(addresses))}. "
                "That must be this server, with ports 80 and 443 open to the internet. "
                "For Caddy's reasons, run: journalctl --unit caddy"
            )
        time.sleep(0.5)


def _has_certificate(domain: str) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", 443), timeout=5) as connection:
            ssl.create_default_context().wrap_socket(connection, server_hostname=domain).close()
    except OSError:
        return False
    return True
