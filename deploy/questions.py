"""What the set-up asks. A variable of the environment answers a question in advance."""

import os
import re
import socket
import sys
from collections.abc import Callable
from email.utils import parseaddr
from getpass import getpass
from typing import TypeVar
from urllib.parse import quote, unquote, urlsplit

from deploy.settings import Settings
from deploy.system import SetupError, say

T = TypeVar("T")

_LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_NONE = "none"


def until_right(attempt: Callable[[], T]) -> T:
    """At a terminal, a mistake is explained and the question is asked again."""
    while True:
        try:
            return attempt()
        except SetupError as error:
            if not sys.stdin.isatty():
                raise
            say(str(error))


def ask(
    variable: str,
    question: str,
    default: str = "",
    clean: Callable[[str], str] = str.strip,
    *,
    secret: bool = False,
) -> str:
    def attempt() -> str:
        answer = os.environ.pop(variable, "")  # so that a wrong one is not taken twice
        if not answer and sys.stdin.isatty():
            hint = f" [{'unchanged' if secret else default}]" if default else ""
            answer = (getpass if secret else input)(f"{question}{hint}: ")
        answer = answer.strip("\r\n") if answer.strip() else default
        if not answer:
            raise SetupError(f"{variable} needs an answer: {question}.")
        try:
            return clean(answer)
        except ValueError as error:
            raise SetupError(f"{variable}: {error}") from None

    return until_right(attempt)


def about_the_site(known: Settings) -> Settings:
    domain = ask("DOMAIN", "The site's domain", known.get("ALLOWED_HOSTS", ""), _domains)
    name = ask(
        "OPERATOR_NAME",
        "Your name or your club's, for the privacy notice",
        known.get("BATAK_OPERATOR_NAME", ""),
    )
    address = ask(
        "OPERATOR_EMAIL", "Your e-mail address", known.get("BATAK_OPERATOR_EMAIL", ""), _address
    )
    return {"ALLOWED_HOSTS": domain, "BATAK_OPERATOR_NAME": name, "BATAK_OPERATOR_EMAIL": address}


def about_mail(known: Settings) -> Settings:
    url = urlsplit(known.get("EMAIL_URL", ""))
    server = url.netloc.rpartition("@")[2]
    server = ask("MAIL_SERVER", "The mail server, as host or host:port", server, _mail_server)
    login = ask("MAIL_LOGIN", "Your login there", unquote(url.username or ""))
    password = ask("MAIL_PASSWORD", "Its password", unquote(url.password or ""), str, secret=True)
    sender = known.get("DEFAULT_FROM_EMAIL", login if "@" in login else "")
    sender = ask("MAIL_FROM", "The address that the site's mail comes from", sender, _sender)
    return {
        "EMAIL_URL": f"smtp+tls://{quote(login, safe='')}:{quote(password, safe='')}@{server}",
        "DEFAULT_FROM_EMAIL": sender,
    }


def about_the_bucket(known: Settings) -> Settings:
    question = "An S3 bucket for copies of the backups, as https://host/bucket"
    bucket = ask("BUCKET", question, known.get("BATAK_BACKUP_BUCKET") or _NONE)
    key_id, secret = "BATAK_BACKUP_ACCESS_KEY_ID", "BATAK_BACKUP_SECRET_ACCESS_KEY"
    if bucket.lower() == _NONE:
        return {name: "" for name in ("BATAK_BACKUP_BUCKET", key_id, secret) if name in known}
    return {
        "BATAK_BACKUP_BUCKET": bucket,
        key_id: ask("BUCKET_KEY_ID", "Its access key's ID", known.get(key_id, "")),
        secret: ask("BUCKET_SECRET", "That key's secret", known.get(secret, ""), secret=True),
    }


def about_the_login() -> dict[str, str]:
    return {
        "username": ask("OPERATOR_USERNAME", "Your name on the site, which players will see"),
        "password": ask("OPERATOR_PASSWORD", "A new password for it", secret=True),
    }


def _domains(text: str) -> str:
    return ",".join(_domain(each) for each in text.replace(",", " ").split() or [text])


def _domain(text: str) -> str:
    """People paste what their browser shows."""
    domain = _host(re.sub(r"(?i)^https?://", "", text).rstrip("/"))
    if not re.search(r"\.[a-z][^.]*$", domain):
        raise ValueError(f"{text} is not a domain, such as batak.example.com.")
    return _resolvable(domain, "Add an A record with this server's address, and try again.")


def _mail_server(text: str) -> str:
    host, _, port = text.strip().partition(":")
    port = port or "587"
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise ValueError("Give a host and perhaps a port, such as smtp.example.com:587.")
    return f"{_resolvable(_host(host), 'Check its spelling.')}:{int(port)}"


def _host(text: str) -> str:
    try:
        host = text.replace("İ", "i").lower().removesuffix(".").encode("idna").decode()
    except UnicodeError:
        host = ""
    if not re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", host):
        raise ValueError(f"{text} is not a host's name, such as batak.example.com.")
    return host


def _resolvable(host: str, cure: str) -> str:
    try:
        socket.getaddrinfo(host, None)
    except OSError:
        raise ValueError(f"{host} is not in the DNS. {cure}") from None
    return host


def _address(text: str) -> str:
    if not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+\.[^@\s<>,]+", address := text.strip()):
        raise ValueError(f"{address} is not an e-mail address.")
    return address


def _sender(text: str) -> str:
    """It may have a name before it."""
    _address(parseaddr(text)[1] or text)
    return text.strip()
