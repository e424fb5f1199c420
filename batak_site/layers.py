"""The two channel layers. Each has `close_channel`, and `publish`: a `group_send` for threads."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any
from uuid import uuid4

import msgspec
import redis
from channels.layers import BaseChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.utils.crypto import salted_hmac

from batak_site.sealing import BrokenSealError, seal, unseal

logger = logging.getLogger(__name__)

_PREFIX = "batak"


class _SealedPubSub(RedisPubSubChannelLayer):  # type: ignore[misc]  # It has no types.
    def serialize(self, addressed: tuple[str, dict[str, Any]]) -> bytes:
        return seal(msgspec.msgpack.encode(addressed), "message")

    def deserialize(self, sealed: bytes) -> Any:
        return _opened(sealed)


class RedisChannelLayer:
    """Each message is sealed together with its address, so Redis cannot hand it to another."""

    def __init__(self, url: str, **options: Any) -> None:
        # Subscriptions queue for one lock, which a timeout would make each of them hold for longer.
        subscriber = {"address": url, **options, "socket_timeout": None}
        self._pubsub = _SealedPubSub(hosts=[subscriber], prefix=_PREFIX)
        self._publisher = redis.Redis.from_url(url, **options)
        self.channels: dict[str, set[str]] = {}  # with the addresses that each may hear

    async def new_channel(self) -> str:
        channel: str = await self._pubsub.new_channel()
        self.channels[channel] = {channel}
        return channel

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        await self._pubsub.send(channel, (channel, message))

    async def group_add(self, group: str, channel: str) -> None:
        self.channels[channel].add(_address(group))
        await self._pubsub.group_add(_alias(group), channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.channels.get(channel, set()).discard(_address(group))
        await self._pubsub.group_discard(_alias(group), channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        await self._pubsub.group_send(_alias(group), (_address(group), message))

    async def receive(self, channel: str) -> Any:
        while True:
            try:
                address, message = await self._pubsub.receive(channel)
            except BrokenSealError as error:
                logger.warning("%s", error)
            except asyncio.CancelledError:
                self.channels.pop(channel, None)  # as channels-redis has just done
                raise
            else:
                if address in self.channels[channel]:
                    return message

    async def close_channel(self, channel: str) -> None:
        """channels-redis lets go of a channel only when a `receive` is cancelled."""
        with suppress(TimeoutError):
            async with asyncio.timeout(0):
                while channel in self.channels:
                    await self.receive(channel)

    async def flush(self) -> None:
        self.channels.clear()
        await self._pubsub.flush()

    def publish(self, group: str, message: dict[str, Any]) -> None:
        """Through `async_to_sync`, a worker would open a loop and a connection each time."""
        self.publish_all([(group, message)])

    def publish_all(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """To their groups, in one round trip."""
        pipeline = self._publisher.pipeline(transaction=False)
        for group, message in messages:
            address = _address(group)
            pipeline.publish(address, self._pubsub.serialize((address, message)))
        pipeline.execute()


@lru_cache(maxsize=256)  # Every socket of a table gets the same bytes.
def _opened(sealed: bytes) -> Any:
    return msgspec.msgpack.decode(unseal(sealed, "message"))


def _alias(group: str) -> str:
    """A table's group is named by its code, which is the way in to a private one."""
    return salted_hmac(__name__, group, algorithm="sha256").hexdigest()


def _address(group: str) -> str:
    """PRIVATE: channels-redis's own name for a group, as it has no way to publish from a thread.

    tests/batak_site/test_sealing.py fails when that name changes.
    """
    return f"{_PREFIX}__group__{_alias(group)}"


class InProcessChannelLayer(BaseChannelLayer):
    """Channels' own is not safe for Celery's threads, and scans every socket for every message."""

    def __init__(self) -> None:
        super().__init__()
        self.channels: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._groups: dict[str, set[str]] = {}
        self._sockets_loop: asyncio.AbstractEventLoop | None = None

    async def new_channel(self) -> str:
        self._sockets_loop = asyncio.get_running_loop()
        self.channels[channel := uuid4().hex] = asyncio.Queue(self.capacity)
        return channel

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        self._deliver([channel], message)

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups.get(group, set()).discard(channel)
        if not self._groups.get(group):
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.publish(group, message)

    async def receive(self, channel: str) -> dict[str, Any]:
        return await self.channels[channel].get()

    async def close_channel(self, channel: str) -> None:
        self.channels.pop(channel, None)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        # Only the sockets' loop may touch the queues. Nobody waits for it: it may be stopping.
        if self._sockets_loop is not None and not self._sockets_loop.is_closed():
            self._sockets_loop.call_soon_threadsafe(
                lambda: self._deliver(self._groups.get(group, ()), message)
            )

    def publish_all(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        for group, message in messages:
            self.publish(group, message)

    def _deliver(self, channels: Iterable[str], message: dict[str, Any]) -> None:
        for queue in filter(None, map(self.channels.get, channels)):
            with suppress(asyncio.QueueFull):  # The heartbeat resyncs a socket that fell behind.
                queue.put_nowait(message)
