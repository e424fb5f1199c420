"""How often something may be done. The counts are in the cache, which all processes share.

allauth limits its own views by `ACCOUNT_RATE_LIMITS`, but keeps that machinery to itself.
"""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from ipaddress import ip_network

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[..., HttpResponse]

MINUTE, HOUR = 60, 60 * 60


@dataclass(frozen=True)
class RateLimit:
    """At most `most` times in any `seconds`, for each key."""

    name: str
    most: int
    seconds: int

    def take(self, key: object) -> bool:
        """Counts one more time, unless that would be too many."""
        with self._locked(key) as name:
            if name is None:
                return False
            times = [each for each in cache.get(name, []) if each > time.time() - self.seconds]
            if allowed := len(times) < self.most:
                cache.set(name, [*times, time.time()], self.seconds)
            return allowed

    def give_back(self, key: object) -> None:
        with self._locked(key) as name:
            if name:
                cache.set(name, cache.get(name, [])[:-1], self.seconds)

    def clear(self, key: object) -> None:
        with self._locked(key) as name:
            if name:
                cache.delete(name)

    def on_posts(self, key_of: Callable[[HttpRequest], object]) -> Callable[[View], View]:
        def decorate(view: View) -> View:
            @wraps(view)
            def limited(request: HttpRequest, **kwargs: object) -> HttpResponse:
                if request.method == "POST" and not self.take(key_of(request)):
                    return too_many(request)
                return view(request, **kwargs)

            return limited

        return decorate

    @contextmanager
    def _locked(self, key: object) -> Iterator[str | None]:
        """Or requests that come together would count as one. None after a second's vain wait."""
        name = f"limit:{self.name}:{hashlib.sha256(str(key).encode()).hexdigest()}"
        for _ in range(50):
            if cache.add(f"{name}:lock", True, timeout=10):
                try:
                    yield name
                finally:
                    cache.delete(f"{name}:lock")
                return
            time.sleep(0.02)
        yield None


def by_member(request: HttpRequest) -> object:
    return request.user.pk


def by_address(request: HttpRequest) -> object:
    """An IPv4 address, or an IPv6 /64, since one customer has all of that."""
    network = ip_network(get_adapter().get_client_ip(request))
    if network.version == 4:
        return network.network_address
    return network.network_address.ipv4_mapped or network.supernet(new_prefix=64)


def too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=429)
