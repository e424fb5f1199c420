"""One browser at one table."""

from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation

from accounts.models import Member
from game import updates
from game.actions import presence
from game.consumers import logins, messages
from game.consumers.heartbeat import Versions, heartbeat
from game.consumers.replies import Done, Notice, Ping, Refused, Sanctions
from game.consumers.requests import Sender, carry_out
from game.consumers.threads import in_thread
from game.models import Table
from game.refusals import RefusedError
from game.updates import Update, chat
from game.updates.frames import encode_frame
from game.updates.match import MatchUpdate
from game.updates.table import TableUpdate

NOT_LOGGED_IN = 4401
NO_SUCH_TABLE = 4404

_update_decoder = msgspec.msgpack.Decoder(Update)


class TableConsumer(AsyncWebsocketConsumer):
    code: str
    member: Member
    login: logins.Login
    language: str
    table_id: int
    turned_away = False

    # The latest that this socket was told. Updates may arrive twice, or out of order.
    table: TableUpdate | None = None
    match_version = -1
    newest_line = 0
    thought_silent = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.code = scope["url_route"]["kwargs"]["code"]
        self.joined: list[str] = []
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` after an error.
            heartbeat.leave(self)
            for group in self.joined:
                await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: Any) -> None:
        # Channels would first hop to its one shared thread; `in_thread` tidies connections itself.
        if not self.turned_away or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def send(  # type: ignore[override]  # Channels itself changes the signature.
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        # Daphne raises this between a browser's closing frame and the disconnect that it reports.
        with suppress(Disconnected):
            await super().send(text_data, bytes_data, close)

    async def turn_away(self, code: int = NOT_LOGGED_IN) -> None:
        """Nothing more is read or sent, even if the client ignores the closing frame."""
        self.turned_away = True
        heartbeat.leave(self)
        await self.close(code)

    async def connect(self) -> None:
        await self.accept()
        user = self.scope["user"]
        if user is None or not user.is_authenticated:
            return await self.turn_away()
        table_id = await in_thread(_find_table, self.code)
        if table_id is None:
            return await self.turn_away(NO_SUCH_TABLE)
        self.member, self.table_id = user, table_id  # type: ignore[assignment]
        self.login, self.language = logins.Login.of(self.scope), _language(self.scope)
        # Listen first and read second, so that no change falls between the two.
        self.joined = [updates.table_group(self.code), updates.member_group(self.member.pk)]
        for group in self.joined:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.deliver(await in_thread(updates.snapshot, self.code))
        await self.send_sanctions()
        heartbeat.join(self)
        await self.note_alive()
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        assert self.table is not None
        request = None
        try:
            message = messages.decode(text_data)
            if isinstance(message, messages.Pong):
                return await self.note_alive()
            request = message.name_of_type
            sender = Sender(self.member, self.table_id, self.table.match_id, self.match_seat)
            await in_thread(carry_out, message, sender)
            if isinstance(message, messages.ChatRequest):
                await self.send(encode_frame(Done(request)))
        except RefusedError as refusal:
            with translation.override(self.language):
                frame = Refused(refusal.reason, refusal.message, request)
            await self.send(encode_frame(frame))
        return None

    async def table_update(self, event: dict[str, Any]) -> None:
        await self.deliver(_update_decoder.decode(event["update"]))

    async def member_changed(self, event: dict[str, Any]) -> None:
        if await in_thread(logins.ended, [self.login]):
            return await self.turn_away()
        await self.send_sanctions()
        await self.send_chat_history()
        return None

    async def deliver(self, update: Update) -> None:
        was_seated = self.seated
        if update.table and update.table.view.version > self.versions[0]:
            if self.table is None or self.table.match_id != update.table.match_id:
                self.match_version = -1
            self.table = update.table
            await self.send(update.table.frame_for(self.member.pk))
        if update.match and self._is_news(update.match):
            self.match_version = update.match.version
            self.thought_silent = self.match_seat in update.match.silent
            if frame := update.match.frame_for(self.match_seat):
                await self.send(frame)
        if update.hint and self.table and update.hint.is_for(self.table.match_id, self.match_seat):
            await self.send(update.hint.frame)
        if self.seated != was_seated:  # Players and spectators hear different things.
            await self.send_chat_history()
        elif update.chat:
            await self._deliver_chat(update.chat)

    def _is_news(self, update: MatchUpdate) -> bool:
        """A seat holds for one match only: in another, it may be someone else's hand."""
        known = self.table is not None and self.table.match_id == update.match_id
        return known and update.version > self.match_version

    async def send_chat_history(self) -> None:
        await self._deliver_chat(await in_thread(chat.history, self.table_id, self.member))

    async def _deliver_chat(self, update: chat.ChatUpdate) -> None:
        assert self.table is not None
        self.newest_line = update.newest if update.whole else max(self.newest_line, update.newest)
        if update.whole or self.seated or self.table.spectators:
            with translation.override(self.language):
                frame = update.frame_for(self.member.pk)
            if frame:
                await self.send(frame)

    async def send_sanctions(self) -> None:
        sanctions = await in_thread(lambda: list(self.member.sanctions.in_force()))
        with translation.override(self.language):
            notices = [Notice(sanction.kind, sanction.notice()) for sanction in sanctions]
        await self.send(encode_frame(Sanctions(notices)))

    async def ping(self) -> None:
        await self.send(encode_frame(Ping()))

    async def note_alive(self) -> None:
        assert self.table is not None
        seat = self.table.seats.get(self.member.pk)
        heartbeat.heard(self.member.pk, seat and seat.id)
        if seat and self.thought_silent and self.table.match_id:
            await in_thread(presence.report_back, seat.id, self.table.match_id, seat.position)

    @property
    def seated(self) -> bool | None:
        """None until the table is known."""
        return self.member.pk in self.table.seats if self.table else None

    @property
    def match_seat(self) -> int | None:
        return self.table.players.get(self.member.pk) if self.table else None

    @property
    def versions(self) -> Versions:
        return self.table.view.version if self.table else -1, self.match_version


def _find_table(code: str) -> int | None:
    return Table.objects.filter(code=code).values_list("pk", flat=True).first()


def _language(scope: Any) -> str:
    """The language that a page would get with the socket's cookies and headers."""
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    accepted = dict(scope["headers"]).get(b"accept-language", b"")
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return translation.get_language_from_request(request)
