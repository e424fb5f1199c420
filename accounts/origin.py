"""The site's own address, for work that has no request to learn it from."""

from django.conf import settings

_NO_ADDRESSES = ("localhost", "127.0.0.1", "[::1]", "*", "")


def public_url() -> str | None:
    hosts = [host.lstrip(".") for host in settings.ALLOWED_HOSTS if host not in _NO_ADDRESSES]
    domains = [host for host in hosts if "." in host and host[-1].isalpha()]
    scheme = "https" if settings.HTTPS else "http"
    return f"{scheme}://{(domains or hosts)[0].lower()}" if hosts else None
