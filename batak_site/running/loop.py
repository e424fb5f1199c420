"""Daphne on uvloop. Daphne makes its event loop as it is imported, so it is imported here first."""

import asyncio
import time

import uvloop

_policy = asyncio.get_event_loop_policy()
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
try:
    from daphne.server import Server, twisted_loop
    from daphne.ws_protocol import WebSocketProtocol
    from twisted.internet import reactor
finally:
    asyncio.set_event_loop_policy(_policy)

# By the wall clock, Daphne's timers would stand still for as long as that is set back.
reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]

__all__ = ["Server", "WebSocketProtocol", "twisted_loop"]
