"""The two channel layers. Each has `close_channel`, and `publish`: a `group_send` for threads."""

import asyncio
import logging
import math
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
import redis
from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.utils.crypto import salted_hmac

from batak_site.sealing import BrokenSealError, seal, unseal

logger = logging.getLogger(__name__)

_PREFIX = "batak"


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]  # It has no types.
    """Each message is sealed together with its address, so Redis cannot hand it to another."""

    def __init__(self, url: str, **options: Any) -> None:
        # Subscriptions queue for one lock, which a timeout would make each of them hold for longer.
        subscriber = {"address": url, **options, "socket_timeout": None}
        super().__init__(hosts=[subscriber], prefix=_PREFIX)
        self._publisher = redis.Redis.from_url(url, **options)

    def serialize(self, addressed: tuple[str, dict[str, Any]]) -> bytes:
        return seal(msgspec.msgpack.encode(addressed), "message")

    def deserialize(self, sealed: bytes) -> Any:
        return _opened(sealed)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        await self._get_layer().send(channel, (channel, message))

    async def group_add(self, group: str, channel: str) -> None:
        await self._get_layer().group_add(_alias(group), channel)

    async def group_discard(self, group: str, channel: str) -> None:
        await self._get_layer().group_discard(_alias(group), channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await self._get_layer().group_send(_alias(group), (_address(group), message))

    async def receive(self, channel: str) -> Any:
        layer = self._get_layer()
        while True:
            try:
                address, message = await layer.receive(channel)
            except BrokenSealError as error:
                logger.warning("%s", error)
            else:
                if address == channel or channel in layer.groups.get(address, ()):
                    return message

    async def close_channel(self, channel: str) -> None:
        """The stock layer lets go of a channel only when a `receive` is cancelled."""
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                while channel in self.channels:
                    await self.receive(channel)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """Through `async_to_sync`, a worker would open a loop and a connection each time."""
        self.publish_all([(group, message)])

    def publish_all(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """To their groups, in one round trip."""
        pipeline = self._publisher.pipeline(transaction=False)
        for group, message in messages:
            address = _address(group)
            pipeline.publish(address, self.serialize((address, message)))
        pipeline.execute()


@lru_cache(maxsize=256)  # Every socket of a table gets the same bytes.
def _opened(sealed: bytes) -> Any:
    return msgspec.msgpack.decode(unseal(sealed, "message"))


def _alias(group: str) -> str:
    """A table's group is named by its code, which is the way in to a private one."""
    return salted_hmac(__name__, group, algorithm="sha256").hexdigest()


def _address(group: str) -> str:
    return f"{_PREFIX}__group__{_alias(group)}"


class InProcessChannelLayer(InMemoryChannelLayer):
    """The stock in-memory layer, made safe for Celery's threads and cheap with many sockets."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def close_channel(self, channel: str) -> None:
        self.channels.pop(channel, None)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.publish(group, message)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        # Only the sockets' loop may touch the queues. Nobody waits for it: it may be stopping.
        if self._sockets_loop is not None:
            self._sockets_loop.call_soon_threadsafe(self._deliver, group, message)

    def publish_all(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        for group, message in messages:
            self.publish(group, message)

    def _deliver(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            queue = self.channels.setdefault(channel, asyncio.Queue(self.get_capacity(channel)))
            with suppress(asyncio.QueueFull):  # The heartbeat resyncs a socket that fell behind.
                queue.put_nowait((math.inf, message))  # with its expiry

    def _clean_expired(self) -> None:
        """The stock layer scans every socket for every message. Ours tidy up as they close."""
