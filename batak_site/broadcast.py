"""Takes the sockets' events to every web process.

All go over one channel, so nothing is subscribed to as sockets come and go, and moves that were
stored together travel together. A process passes over the groups that it has no listener for.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

import msgspec
import redis
import redis.asyncio

from batak_site.sealing import BrokenSealError, seal, unseal
from game import outages
from game.sockets.broadcast import Broadcast, Messages

logger = logging.getLogger(__name__)

CHANNEL = "batak.sockets"
CHECKED_EVERY = 10  # seconds, since a quiet connection and a dead one look alike
RETRY_AFTER = 0.5  # seconds


class RedisBroadcast(Broadcast):
    """The groups are inside the seal, so Redis can neither read them nor redirect an event."""

    def __init__(self, url: str, **options: Any) -> None:
        super().__init__()
        options["health_check_interval"] = CHECKED_EVERY
        self.publisher = redis.Redis.from_url(url, **options)
        self.subscriber = redis.asyncio.Redis.from_url(url, **options)

    def publish(self, messages: Messages) -> None:
        self.publisher.publish(CHANNEL, seal(msgspec.msgpack.encode(messages), "message"))

    def probe(self) -> None:
        self.publisher.ping()

    async def heard(self) -> AsyncIterator[Messages]:
        async for sealed in self._received():
            try:
                yield msgspec.msgpack.decode(unseal(sealed, "message"))
            except BrokenSealError as error:
                logger.warning("%s", error)

    async def _received(self) -> AsyncIterator[bytes]:
        """What is published while Redis is out of reach is lost. The heartbeat makes up for it."""
        while True:
            with outages.dispensable(None, "The subscription"):
                async with self.subscriber.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(CHANNEL)
                    while True:
                        if message := await subscription.get_message(timeout=CHECKED_EVERY):
                            yield message["data"]
            await asyncio.sleep(RETRY_AFTER)
