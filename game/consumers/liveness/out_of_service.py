"""While the database or Redis is away, sockets close with a code that means "try again"."""

import logging
from typing import Any

from channels.middleware import BaseMiddleware

from game.consumers.liveness.pulse import pulse
from game.consumers.protocol.closes import Close
from game.monitoring import outages

logger = logging.getLogger(__name__)


class CloseInOutage(BaseMiddleware):
    """A move that was cut short may or may not stand. The next socket's first frame tells."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        pulse.start()
        accepted = False

        async def watched_send(message: Any) -> None:
            nonlocal accepted
            accepted |= message["type"] == "websocket.accept"
            await send(message)

        # Every browser retries, and each attempt would leave a queue behind in the channel layer.
        if not pulse.failing:
            try:
                await super().__call__(scope, receive, watched_send)
                return
            except outages.OUTAGES as error:
                logger.warning("A socket was closed: %s", outages.summary(error))
        if not accepted:
            await send({"type": "websocket.accept"})
        await send({"type": "websocket.close", "code": Close.UNAVAILABLE.value})
