"""Daphne, with the limits that it lacks."""

import gc
import socket
import sys
from collections.abc import Callable
from typing import Any

from batak_site.asgi import application
from batak_site.running import deflate
from batak_site.running.loop import Server, WebSocketProtocol, twisted_loop
from game.sockets.broadcast import get_broadcast
from game.sockets.uptime import reporter

LARGEST_MESSAGE = 128 * 1024
KERNEL_BUFFER = 64 * 1024  # for what a socket has yet to send; Twisted's own is as large
SECONDS_TO_CATCH_UP = 5
# The loop gives the GIL up for every send. At Python's 5 ms, one busy thread would hold it to 200
# sends a second.
SECONDS_TO_WAIT_FOR_THE_GIL = 0.001


def run(listener: socket.socket, ready: Callable[[], None] | None = None) -> None:
    """Until SIGINT or SIGTERM."""
    twisted_loop.call_soon(get_broadcast().start)
    twisted_loop.call_soon(reporter.start)
    WebServer(application, listener, ready).run()


class WebServer(Server):  # type: ignore[misc]  # Daphne has no types.
    def __init__(
        self, application: Any, listener: socket.socket, ready: Callable[[], None] | None = None
    ) -> None:
        _calm_the_collector()
        sys.setswitchinterval(SECONDS_TO_WAIT_FOR_THE_GIL)
        listener.setblocking(False)
        super().__init__(
            application,
            endpoints=[f"fd:fileno={listener.detach()}"],
            ready_callable=ready,
            websocket_handshake_timeout=10,  # as long as a browser waits, when all come at once
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
        )

    def listen_success(self, port: Any) -> None:
        """Daphne makes its factory as it starts, and has no option for this."""
        deflate.offer_on(self.ws_factory, LARGEST_MESSAGE)
        super().listen_success(port)

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, WebSocketProtocol):
            _DropIfStalled(protocol.transport)


def _calm_the_collector() -> None:
    """No table moves during a collection. Even the least walks every table's latest state, and a
    full one every object of every socket.
    """
    gc.freeze()
    gc.set_threshold(50_000, 4, 5)


class _DropIfStalled:
    """Daphne queues for a client without end. Twisted tells a producer when a queue is full."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._deadline: Any = None
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        transport.unregisterProducer()  # the HTTP channel, from before the upgrade
        transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:  # noqa: N802
        if self._deadline is None:
            drop = self._transport.abortConnection
            self._deadline = twisted_loop.call_later(SECONDS_TO_CATCH_UP, drop)

    def resumeProducing(self) -> None:  # noqa: N802
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None

    stopProducing = resumeProducing  # noqa: N815
