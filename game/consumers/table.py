"""One browser at one table."""

from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import translation
from msgspec import Struct

from accounts.models import Member
from game import updates
from game.actions import presence
from game.consumers import messages
from game.consumers.heartbeat import Versions, heartbeat
from game.consumers.requests import Sender, carry_out
from game.consumers.threads import in_thread
from game.models import Table
from game.refusals import RefusedError
from game.updates import Update
from game.updates.frames import encode_frame
from game.updates.match import MatchUpdate
from game.updates.table import TableUpdate

NOT_LOGGED_IN = 4401
NO_SUCH_TABLE = 4404

_update_decoder = msgspec.msgpack.Decoder(Update)


class Ping(Struct, tag="ping"):
    pass


class Refused(Struct, tag="refused"):
    reason: str
    message: str


class TableConsumer(AsyncWebsocketConsumer):
    code: str
    member: Member
    table_id: int

    # The latest that this socket was told. Updates may arrive twice, or out of order.
    table: TableUpdate | None = None
    match_version = -1
    thought_silent = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.code = scope["url_route"]["kwargs"]["code"]
        try:
            await super().__call__(scope, receive, send)
        finally:  # Channels skips `disconnect` after an error.
            heartbeat.leave(self)
            await self.channel_layer.group_discard(updates.group_name(self.code), self.channel_name)

    async def dispatch(self, message: Any) -> None:
        # Channels would first hop to its one shared thread; `in_thread` tidies connections itself.
        await getattr(self, get_handler_name(message))(message)

    async def send(  # type: ignore[override]  # Channels itself changes the signature.
        self, text_data: str | None = None, bytes_data: bytes | None = None, close: bool = False
    ) -> None:
        # Daphne raises this between a browser's closing frame and the disconnect that it reports.
        with suppress(Disconnected):
            await super().send(text_data, bytes_data, close)

    async def connect(self) -> None:
        await self.accept()
        user = self.scope["user"]
        if user is None or not user.is_authenticated:
            return await self.close(NOT_LOGGED_IN)
        table_id = await in_thread(_find_table, self.code)
        if table_id is None:
            return await self.close(NO_SUCH_TABLE)
        self.member, self.table_id = user, table_id  # type: ignore[assignment]
        # Listen first and read second, so that no change falls between the two.
        await self.channel_layer.group_add(updates.group_name(self.code), self.channel_name)
        await self.deliver(await in_thread(updates.snapshot, self.code))
        heartbeat.join(self)
        await self.note_alive()
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.table is None:
            return  # The socket was turned away, and is closing.
        try:
            message = messages.decode(text_data)
            if isinstance(message, messages.Pong):
                await self.note_alive()
            else:
                sender = Sender(self.member, self.table_id, self.table.match_id, self.match_seat)
                await in_thread(carry_out, message, sender)
        except RefusedError as refusal:
            with translation.override(_language(self.scope)):
                frame = Refused(refusal.reason, refusal.message)
            await self.send(encode_frame(frame))

    async def table_update(self, event: dict[str, Any]) -> None:
        await self.deliver(_update_decoder.decode(event["update"]))

    async def deliver(self, update: Update) -> None:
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

    def _is_news(self, update: MatchUpdate) -> bool:
        """A seat holds for one match only: in another, it may be someone else's hand."""
        known = self.table is not None and self.table.match_id == update.match_id
        return known and update.version > self.match_version

    async def ping(self) -> None:
        await self.send(encode_frame(Ping()))

    async def note_alive(self) -> None:
        assert self.table is not None
        seat = self.table.seats.get(self.member.pk)
        heartbeat.heard(self.member.pk, seat and seat.id)
        if seat and self.thought_silent and self.table.match_id:
            await in_thread(presence.report_back, seat.id, self.table.match_id, seat.position)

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
