"""A page that only waits to be called. Asking again and again would cost the site far more."""

from game.consumers.member import MemberConsumer
from game.consumers.protocol.replies import Inbox
from game.updates.frames import encode_frame


class CallsConsumer(MemberConsumer):
    async def connect(self) -> None:
        await self.accept()
        if await self.log_in():
            await self.send(encode_frame(Inbox()))  # A call may have come before the socket.
