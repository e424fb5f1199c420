"""The cache holds the rate limits. While Redis is away, each process counts by itself."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, Redis, RedisError

from batak_site.sealing import BrokenSealError, seal, unseal

T = TypeVar("T")

_local = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


class _Bytes:
    """Django's own serializer unpickles whatever Redis holds, and a pickle can run any code."""

    dumps = loads = staticmethod(bytes)


class _OnePool(ConnectionPool):
    """Under ASGI, Django makes a cache for each request, and each would connect anew."""

    @classmethod
    @cache
    def from_url(cls, url: str, **options: Any) -> Any:
        return super().from_url(url, **options)


class RedisOrLocalCache(BaseCache):
    """Each value is sealed for its key. One that is not counts as missing."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        options = {**params.get("OPTIONS", {}), "serializer": _Bytes, "pool_class": _OnePool}
        self._shared = RedisCache(server, {**params, "OPTIONS": options})
        self._connect = partial(Redis.from_url, server, **params.get("OPTIONS", {}))

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        if sealed := self._ask(lambda store: store.get(key, version=version)):
            with suppress(BrokenSealError):
                return pickle.loads(unseal(sealed, self._purpose(key, version)))
        return default

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        sealed = seal(pickle.dumps(value), self._purpose(key, version))
        return self._ask(lambda store: store.add(key, sealed, timeout, version))

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        sealed = seal(pickle.dumps(value), self._purpose(key, version))
        self._ask(lambda store: store.set(key, sealed, timeout, version))

    def delete(self, key: str, version: int | None = None) -> bool:
        return self._ask(lambda store: store.delete(key, version))

    def clear(self) -> None:
        """Only its own keys: Django's would empty the whole of Redis, with Celery's queues."""
        _local.clear()
        with suppress(RedisError), self._connect() as client:
            for key in client.scan_iter(self.make_key("*"), count=1000):
                client.unlink(key)

    def _purpose(self, key: str, version: int | None) -> str:
        return f"value of {self.make_key(key, version)}"

    def _ask(self, request: Callable[[BaseCache], T]) -> T:
        """Otherwise nobody could log in or sign up: allauth lets the cache's errors through."""
        try:
            return request(self._shared)
        except RedisError:
            return request(_local)
