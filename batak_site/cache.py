"""The cache holds the rate limits. While Redis is away, each process counts by itself."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_local = LocMemCache("while Redis is away", {"OPTIONS": {"MAX_ENTRIES": 100_000}})


def _or_local(name: str) -> Any:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(_local, name)(*args, **kwargs)

    return method


class RedisOrLocalCache(RedisCache):
    """Otherwise nobody could log in or sign up: allauth lets the cache's errors through."""

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    delete = _or_local("delete")
