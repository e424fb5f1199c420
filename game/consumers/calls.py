"""A page that only waits to be called. Asking again and again would cost the site far more."""

from typing import Any

from game.consumers.liveness import logins
from game.consumers.member import MemberConsumer
from game.consumers.protocol.replies import Inbox
from game.consumers.transport.threads import in_thread
from game.updates.frames import encode_frame


class CallsConsumer(MemberConsumer):
    async def connect(self) -> None:
        await self.accept()
        if await self.log_in():
            await self.send(encode_frame(Inbox()))  # A call may have come before the socket.

    async def member_changed(self, event: dict[str, Any]) -> None:
        if await in_thread(logins.ended, [self.login]):
            await self.turn_away()
