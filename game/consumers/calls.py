"""A page that only waits to be called. Asking again and again would cost the site far more."""

from typing import Any

from game.consumers.member import MemberConsumer
from game.consumers.protocol.replies import Inbox, Seated
from game.updates.frames import encode_frame


class CallsConsumer(MemberConsumer):
    async def connect(self) -> None:
        await self.accept()
        if await self.log_in():
            await self.send(encode_frame(Inbox()))  # A call may have come before the socket.

    async def member_seated(self, event: dict[str, Any]) -> None:
        await self.send(encode_frame(Seated(event["table"], event["occasion"])))
