"""A member's socket: how its messages are read, how fast they may come, and how it ends."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.models import Member
from game import outages
from game.refusals import RefusedError, TableReason
from game.sockets import limits, logins, updates
from game.sockets.messages import MAX_MESSAGE_CHARS
from game.sockets.replies import Close, Inbox, Refused, Seated, encode_frame
from game.sockets.threads import Batched, in_thread
from game.sockets.watching import lookout

Source = Callable[[], Awaitable[Any]]

_members = Batched(logins.members)


class MemberConsumer(AsyncWebsocketConsumer):
    """Channels makes a task for each message, and hops to the one thread that all sockets share.

    Here one task takes in the browser's messages, one answers them, and one listens to the layer.
    None waits for another: a flood is seen at once, and so is a card while chat is being saved.
    """

    channel_layer: Any  # one of the site's own
    member: Member
    login: logins.AnyLogin
    most_sockets = limits.SOCKETS_FOR_A_MEMBER
    seniority: limits.Seniority | None = None
    turned_away = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.language = scope, send, _language(scope)
        self.joined: list[str] = []
        self.inbox: asyncio.Queue[Any] = asyncio.Queue(limits.MESSAGES_IN_A_BURST)
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        try:
            handshake = await receive()
            with suppress(StopConsumer):
                await side_by_side(self.serve(handshake), self._take_in(receive))
        finally:  # Channels skips `disconnect` after an error.
            await self._tidy_up()

    async def _take_in(self, receive: Source) -> None:
        pace = limits.Pace()
        while (message := await receive())["type"] == "websocket.receive":
            pace.count()
            if pace.flooding:
                await self.turn_away(Close.FLOODING)
            elif pace.too_fast or self.inbox.full():
                await self.refuse(RefusedError(TableReason.TOO_MANY_MESSAGES))
            else:
                self.inbox.put_nowait(_enough_to_judge(message))
        await asyncio.sleep(0)  # A last word, sent as the page closed, is begun. A backlog is not.
        while not self.inbox.empty():
            self.inbox.get_nowait()
        self.inbox.put_nowait(message)

    async def serve(self, handshake: Any) -> None:
        await self.dispatch(handshake)  # Nothing is heard until it has connected.
        from_layer = partial(self.channel_layer.receive, self.channel_name)
        await side_by_side(self._listen(self.inbox.get), self._listen(from_layer))

    async def _listen(self, source: Source) -> None:
        while True:
            await self.dispatch(await source())

    async def dispatch(self, message: Any) -> None:
        if not self.turned_away or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def send(  # type: ignore[override]  # Channels itself changes the signature.
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        if not self.turned_away:
            # Daphne raises this between a browser's closing frame and the disconnect.
            with suppress(Disconnected):
                await super().send(text_data, bytes_data, close)

    async def refuse(self, refusal: RefusedError, request: str | None = None) -> None:
        with translation.override(self.language):
            frame = Refused(refusal.reason, refusal.message, request)
        await self.send(encode_frame(frame))

    async def turn_away(self, code: Close = Close.NOT_LOGGED_IN) -> None:
        """Nothing more is acted on or sent, even if the client ignores the closing frame."""
        if not self.turned_away:
            self.turned_away = True
            await self.close(code.value)

    async def log_in(self) -> bool:
        """By the browser's cookie. Without a login, the socket is turned away."""
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        if member := (await _members.ask(key)).get(key):
            await self.admit(member, logins.Login.of(member, key))
        else:
            await self.turn_away()
        return member is not None

    async def admit(self, member: Member, login: logins.AnyLogin) -> None:
        self.member, self.login = member, login
        await self.listen_to(updates.member_group(member.pk))
        self.seniority = limits.Seniority()  # Only now, or a newer socket could go unheard.
        await self._tell_other_sockets(is_open=True)

    async def listen_to(self, group: str) -> None:
        self.joined.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def member_socket(self, event: dict[str, Any]) -> None:
        assert self.seniority is not None
        self.seniority.note(event)
        if self.seniority.newer >= self.most_sockets:
            await self.refuse(RefusedError(TableReason.TOO_MANY_SOCKETS, most=self.most_sockets))
            await self.turn_away(Close.TOO_MANY_SOCKETS)

    async def member_changed(self, event: dict[str, Any]) -> None:
        if await in_thread(logins.ended, [self.login]):
            await self.turn_away()

    async def member_seated(self, event: dict[str, Any]) -> None:
        await self.send(encode_frame(Seated(event["table"], event["competition"])))

    async def member_alerted(self, event: dict[str, Any]) -> None:
        await self.send(encode_frame(Inbox()))

    async def _tell_other_sockets(self, *, is_open: bool) -> None:
        if self.seniority:
            group = updates.member_group(self.member.pk)
            # A `group_send` would hold up every subscription for its round trip.
            event = self.seniority.event(is_open=is_open)
            await asyncio.to_thread(self.channel_layer.publish, group, event)

    async def _tidy_up(self) -> None:
        lookout.leave(self)
        await self.channel_layer.close_channel(self.channel_name)
        for group in self.joined:
            with suppress(*outages.OUTAGES):
                await self.channel_layer.group_discard(group, self.channel_name)
        with suppress(*outages.OUTAGES):
            await self._tell_other_sockets(is_open=False)


async def side_by_side(*jobs: Coroutine[Any, Any, None]) -> None:
    """Until one raises. A TaskGroup would wrap that exception, and the middleware looks for it."""
    tasks = list(map(asyncio.create_task, jobs))
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _enough_to_judge(message: dict[str, Any]) -> dict[str, Any]:
    """A message that is binary or too long will be refused, and need not be kept whole."""
    text = message.get("text")
    return {"type": message["type"], "text": text and text[: MAX_MESSAGE_CHARS + 1], "bytes": b""}


def _language(scope: Any) -> str:
    """The language that a page would get with the socket's cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
