"""Daphne on uvloop. Daphne makes its event loop as it is imported, so it is imported here first."""

import asyncio

import uvloop

_policy = asyncio.get_event_loop_policy()
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
try:
    from daphne.server import Server, twisted_loop
    from daphne.ws_protocol import WebSocketProtocol
finally:
    asyncio.set_event_loop_policy(_policy)

__all__ = ["Server", "WebSocketProtocol", "twisted_loop"]
