"""E-mail addresses as people type and paste them."""

import unicodedata
from contextlib import suppress

from django.core.mail.message import sanitize_address

_WITHOUT_TURKISH = str.maketrans("çğıöşüâîû", "cgiosuaiu")
# Domains that a provider delivers to the same mailboxes as its main one.
_MAIN_DOMAINS = {
    "googlemail.com": "gmail.com",
    **dict.fromkeys(("me.com", "mac.com"), "icloud.com"),
    **dict.fromkeys(("protonmail.com", "protonmail.ch", "pm.me"), "proton.me"),
    **dict.fromkeys(("yandex.com.tr", "yandex.ru", "ya.ru"), "yandex.com"),
}
# What a provider reads a dot before the @ as. Elsewhere it makes another mailbox.
_DOTS = {"gmail.com": "", "proton.me": "", "yandex.com": "-"}


def plain(typed: str) -> str:
    """In lower case, without spaces or invisible marks. `lower()` alone makes İ an i and a dot."""
    lower = unicodedata.normalize("NFKC", typed).lower().replace("\N{COMBINING DOT ABOVE}", "")
    return "".join(c for c in lower if not c.isspace() and unicodedata.category(c) != "Cf")


def probably_meant(address: str) -> str:
    """Without Turkish letters. A browser may have sent gmaıl.com as xn--gmal-nza.com."""
    mailbox, at, domain = address.rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("ascii").decode("idna")
    return f"{mailbox}{at}{domain}".translate(_WITHOUT_TURKISH)


def mailbox(address: str) -> str:
    """The same for every spelling of one mailbox: A.li+2@googlemail.com is ali@gmail.com."""
    name, _, domain = probably_meant(plain(address)).rpartition("@")
    domain = _MAIN_DOMAINS.get(domain, domain)
    untagged = name.strip('"').partition("+")[0]
    return f"{untagged.replace('.', _DOTS.get(domain, '.'))}@{domain}"


def can_be_mailed(address: str) -> bool:
    try:
        sanitize_address(address, "utf-8")
    except ValueError:  # such as for a domain that is too long once it is encoded
        return False
    return address.isprintable() and address.rpartition("@")[0].isascii()
