"""A member's socket: how its messages are read, how fast they may come, and how it ends."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.actions.members import note_online
from accounts.models import Member
from game import outages
from game.refusals import RefusedError, TableReason
from game.sockets import limits, logins, updates
from game.sockets.broadcast import Event, get_broadcast
from game.sockets.messages import MAX_MESSAGE_CHARS
from game.sockets.replies import Close, Inbox, Refused, Seated, encode_frame
from game.sockets.threads import Batched, in_thread
from game.sockets.watching import lookout

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

_members = Batched(logins.members)


class Errands:
    """Jobs that are done one at a time, in order. There is a task only while there is a job."""

    def __init__(self, run: Callable[[Job], Awaitable[None]]) -> None:
        self._run = run
        self._jobs: deque[Job] = deque()  # The first is in hand.
        self._task: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        self._task = self._task or asyncio.create_task(self._work())

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _work(self) -> None:
        while self._jobs:
            await self._run(self._jobs[0])
            self._jobs.popleft()
        self._task = None


class MemberConsumer(AsyncWebsocketConsumer):
    """Channels makes a task for each message, and hops to the one thread that all sockets share.

    Here one task takes in the browser's messages. Its answers and the site's news are errands, and
    none waits for another: a flood is seen at once, and so is a card while chat is being saved.
    """

    member: Member
    login: logins.AnyLogin
    most_sockets = limits.SOCKETS_FOR_A_MEMBER
    seniority: limits.Seniority | None = None
    turned_away = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.language = scope, send, _language(scope)
        self.joined: list[str] = []
        self.answers, self.news = Errands(self._attempt), Errands(self._attempt)
        await receive()  # the handshake
        self.news.add(self.connect)  # Nothing is heard or answered until it has connected.
        self.answers.add(self.news.finish)
        try:
            await self._take_in(receive)
            await asyncio.sleep(0)  # A last word, sent as the page closed, is begun.
        finally:
            self.turned_away = True  # A backlog is not.
            await self._tidy_up()

    async def _take_in(self, receive: Callable[[], Awaitable[Any]]) -> None:
        pace = limits.Pace()
        while (message := await receive())["type"] == "websocket.receive":
            pace.count()
            if pace.flooding:
                await self.turn_away(Close.FLOODING)
            elif pace.too_fast or len(self.answers) > limits.MESSAGES_IN_A_BURST:
                await self.refuse(RefusedError(TableReason.TOO_MANY_MESSAGES))
            else:  # One that is binary or too long will be refused, and need not be kept whole.
                text = message.get("text")
                self.answers.add(partial(self.receive, text and text[: MAX_MESSAGE_CHARS + 1]))

    async def _attempt(self, job: Job) -> None:
        """A move that was cut short may or may not stand. The next socket's first frame tells."""
        try:
            if not self.turned_away:
                await job()
        except outages.OUTAGES as error:
            logger.warning("A socket was closed: %s", outages.summary(error))
            await self.turn_away(Close.UNAVAILABLE)
        except Exception:
            logger.exception("A socket failed")
            await self.turn_away(Close.UNAVAILABLE)

    async def hear(self, event: Event) -> None:
        self.news.add(partial(getattr(self, get_handler_name(event)), event))

    async def send(self, text_data: str) -> None:  # type: ignore[override]  # as Channels does
        if not self.turned_away:
            # Daphne raises this between a browser's closing frame and the disconnect.
            with suppress(Disconnected):
                await super().send(text_data)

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
        self.listen_to(updates.member_group(member.pk))
        self.seniority = limits.Seniority()  # Only now, or a newer socket could go unheard.
        await self._tell_other_sockets(is_open=True)

    def listen_to(self, group: str) -> None:
        self.joined.append(group)
        get_broadcast().listen(group, self.hear)

    async def member_socket(self, event: Event) -> None:
        assert self.seniority is not None
        self.seniority.note(event)
        if self.seniority.newer >= self.most_sockets:
            await self.refuse(RefusedError(TableReason.TOO_MANY_SOCKETS, most=self.most_sockets))
            await self.turn_away(Close.TOO_MANY_SOCKETS)

    async def member_changed(self, event: Event) -> None:
        if await in_thread(logins.ended, [self.login]):
            await self.turn_away()

    async def member_seated(self, event: Event) -> None:
        await self.send(encode_frame(Seated(event["table"], event["competition"])))

    async def member_alerted(self, event: Event) -> None:
        await self.send(encode_frame(Inbox()))

    async def _tell_other_sockets(self, *, is_open: bool) -> None:
        if self.seniority:
            group = updates.member_group(self.member.pk)
            event = self.seniority.event(is_open=is_open)
            await asyncio.to_thread(get_broadcast().publish, [(group, event)])

    async def _tidy_up(self) -> None:
        try:
            await asyncio.gather(self.answers.finish(), self.news.finish())
        finally:
            lookout.leave(self)
            for group in self.joined:
                get_broadcast().forget(group, self.hear)
        with suppress(*outages.OUTAGES):
            await self._tell_other_sockets(is_open=False)


async def tend_logins(sockets: Collection[MemberConsumer], members_heard: Collection[int]) -> None:
    """Keeps those who were heard online, and closes the sockets whose login has ended unheard."""
    await in_thread(note_online, members_heard)
    ended = await in_thread(logins.ended, {socket.login for socket in sockets})
    for socket in sockets:
        if socket.login in ended:
            await socket.turn_away()


def _language(scope: Any) -> str:
    """The language that a page would get with the socket's cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
