"""The cache holds the rate limits. While Redis is away, each process counts by itself."""

import math
import pickle
from contextlib import suppress
from functools import cache
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from redis import Redis, RedisError

from batak_site.sealing import BrokenSealError, seal, unseal

_local = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


# Under ASGI, Django makes a cache for each request, and its own would connect anew each time.
_client = cache(Redis.from_url)


class RedisOrLocalCache(BaseCache):
    """Each value is sealed for its key. One that is not counts as missing.

    Django's own backend unpickles whatever Redis holds, and a pickle can run any code.
    """

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis = _client(server, **params.get("OPTIONS", {}))

    # Without Redis nobody could log in or sign up, since allauth lets the cache's errors through.

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        name = self.make_and_validate_key(key, version)
        try:
            sealed = self._redis.get(name)
        except RedisError:
            return _local.get(name, default)
        if isinstance(sealed, bytes):
            with suppress(BrokenSealError):
                return pickle.loads(unseal(sealed, f"value of {name}"))
        return default

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        name = self.make_and_validate_key(key, version)
        try:
            return self._store(name, value, timeout, only_if_new=True)
        except RedisError:
            return _local.add(name, value, timeout)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        name = self.make_and_validate_key(key, version)
        try:
            self._store(name, value, timeout, only_if_new=False)
        except RedisError:
            _local.set(name, value, timeout)

    def delete(self, key: str, version: int | None = None) -> bool:
        name = self.make_and_validate_key(key, version)
        try:
            return bool(self._redis.delete(name))
        except RedisError:
            return _local.delete(name)

    def clear(self) -> None:
        """Only its own keys: Django's would empty the whole of Redis, with Celery's queues."""
        _local.clear()
        with suppress(RedisError):
            for key in self._redis.scan_iter(self.make_key("*"), count=1000):
                self._redis.unlink(key)

    def _store(self, name: str, value: Any, timeout: Any, *, only_if_new: bool) -> bool:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        if seconds is not None and seconds <= 0:  # It is gone at once, which Redis refuses.
            return not (self._redis.exists(name) if only_if_new else self._redis.delete(name))
        sealed = seal(pickle.dumps(value), f"value of {name}")
        millis = None if seconds is None else math.ceil(1000 * seconds)
        return bool(self._redis.set(name, sealed, px=millis, nx=only_if_new))
