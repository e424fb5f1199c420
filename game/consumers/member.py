"""A member's socket: who may hold one, how fast they may send, and how it ends."""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.models import Member
from game import updates
from game.consumers.liveness import logins
from game.consumers.protocol.closes import Close
from game.consumers.protocol.replies import Refused
from game.consumers.transport import limits
from game.consumers.transport.receive_loop import LeanConsumer
from game.monitoring import outages
from game.updates.frames import encode_frame
from game.wording.refusals import RefusedError, TableReason


class MemberConsumer(LeanConsumer):
    member: Member
    login: logins.Login
    language: str
    seniority: limits.Seniority | None = None
    turned_away = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.joined: list[str] = []
        self.pace = limits.Pace()
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` after an error.
            for group in self.joined:
                with suppress(*outages.OUTAGES):
                    await self.channel_layer.group_discard(group, self.channel_name)
            with suppress(*outages.OUTAGES):
                await self._tell_other_sockets(is_open=False)

    async def dispatch(self, message: Any) -> None:
        if not self.turned_away or message["type"] == "websocket.disconnect":
            await super().dispatch(message)

    @property
    def session_key(self) -> str:
        return str(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, ""))

    async def admit(self, member: Member, group: str) -> None:
        self.member, self.language = member, _language(self.scope)
        self.login = logins.Login.of(member, self.session_key)
        self.joined = [group, updates.member_group(member.pk)]
        for each in self.joined:
            await self.channel_layer.group_add(each, self.channel_name)
        self.seniority = limits.Seniority()  # Only now, or a newer socket could go unheard.
        await self._tell_other_sockets(is_open=True)

    async def websocket_receive(self, message: Any) -> None:
        self.pace.count()
        if self.pace.flooding:
            await self.turn_away(Close.FLOODING)
        elif self.pace.too_fast:
            await self.refuse(RefusedError(TableReason.TOO_MANY_MESSAGES))
        else:
            await super().websocket_receive(message)

    async def member_socket(self, event: dict[str, Any]) -> None:
        assert self.seniority is not None
        self.seniority.note(event)
        if self.seniority.must_give_way:
            most = limits.SOCKETS_FOR_A_MEMBER
            await self.refuse(RefusedError(TableReason.TOO_MANY_SOCKETS, most=most))
            await self.turn_away(Close.TOO_MANY_SOCKETS)

    async def refuse(self, refusal: RefusedError, request: str | None = None) -> None:
        with translation.override(self.language):
            frame = Refused(refusal.reason, refusal.message, request)
        await self.send(encode_frame(frame))

    async def turn_away(self, code: Close = Close.NOT_LOGGED_IN) -> None:
        """Nothing more is read or sent, even if the client ignores the closing frame."""
        self.turned_away = True
        await self.close(code.value)

    async def _tell_other_sockets(self, *, is_open: bool) -> None:
        if self.seniority:
            group = updates.member_group(self.member.pk)
            # A `group_send` would hold up every subscription for its round trip.
            event = self.seniority.event(is_open=is_open)
            await asyncio.to_thread(self.channel_layer.publish, group, event)


def _language(scope: Any) -> str:
    """The language that a page would get with the socket's cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
