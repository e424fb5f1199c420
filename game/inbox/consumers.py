"""The socket of a page that has no table."""

import asyncio
import time
from collections import OrderedDict
from typing import Any

from accounts.actions.members import note_online
from game import outages
from game.refusals import RefusedError, TableReason
from game.sockets import limits, messages
from game.sockets.member import MemberConsumer, tend_logins
from game.sockets.replies import Close, Inbox, Ping, encode_frame
from game.sockets.threads import in_thread
from game.sockets.watching import lookout

PING_EVERY = 10  # seconds. live/main.js takes half as long again for a dead network.


class PageConsumer(MemberConsumer):
    """It is pinged once it watches something, so that its page can tell quiet from dead."""

    member_id: int | None = None
    heard_at = 0.0  # on the monotonic clock

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.heard_at = time.monotonic()
        try:
            message = messages.decode(text_data)
        except RefusedError as refusal:
            return await self.refuse(refusal)
        if isinstance(message, messages.Watch):
            lookout.watch(self, self.member_id, message.topics)
            _rounds.join(self)
        elif not isinstance(message, messages.Pong):
            await self.refuse(RefusedError(TableReason.MALFORMED), message.name_of_type)
        return None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            _rounds.sockets.discard(self)
            _visitors.pop(self, None)


class VisitorConsumer(PageConsumer):
    """Anyone can open these, so the oldest gives way before they crowd out the tables' sockets."""

    async def connect(self) -> None:
        _visitors[self] = None
        if len(_visitors) > limits.SOCKETS_FOR_VISITORS:
            oldest, _ = _visitors.popitem(last=False)
            await oldest.turn_away(Close.TOO_MANY_SOCKETS)
        await self.accept()
        await self.send(encode_frame(Ping()))  # `FewAtATime` waits for a first frame.


class InboxConsumer(PageConsumer):
    async def connect(self) -> None:
        await self.accept()
        if await self.log_in():
            self.member_id = self.member.pk
            await self.send(encode_frame(Inbox()))  # An alert may have come before the socket.
            if self.member.fading_from_online:
                await in_thread(note_online, [self.member.pk])


class _Rounds:
    """Pings the pages that watch, and tends their members' logins."""

    def __init__(self) -> None:
        self.sockets: set[PageConsumer] = set()
        self._loop: asyncio.Task[None] | None = None

    def join(self, socket: PageConsumer) -> None:
        self.sockets.add(socket)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._repeat())

    async def _repeat(self) -> None:
        while self.sockets:
            await asyncio.sleep(PING_EVERY)
            for socket in list(self.sockets):
                await socket.send(encode_frame(Ping()))
            lately = time.monotonic() - 2 * PING_EVERY
            logged_in = [each for each in self.sockets if each.member_id]
            heard = {each.member.pk for each in logged_in if each.heard_at > lately}
            with outages.dispensable(None, "A round of the pages"):
                await tend_logins(logged_in, heard)


_rounds = _Rounds()
_visitors = OrderedDict[PageConsumer, None]()

ROUTES = {r"^inbox/socket/$": InboxConsumer, r"^socket/$": VisitorConsumer}
