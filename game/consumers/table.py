"""One browser at one table."""

import logging
import time
from typing import Any

import msgspec
from django.utils import translation

from accounts.models import Member
from game import faults, metrics, updates
from game.actions import presence
from game.consumers import logins, messages
from game.consumers.admission import door
from game.consumers.closes import Close
from game.consumers.heartbeat import Versions, heartbeat
from game.consumers.member import MemberConsumer
from game.consumers.replies import Done, Notice, Ping, Sanctions
from game.consumers.requests import Sender, carry_out
from game.consumers.threads import in_thread
from game.models import Table
from game.refusals import RefusedError, TableReason
from game.updates import Update, chat
from game.updates.frames import encode_frame
from game.updates.history import History, Listener, histories
from game.updates.match import MatchUpdate
from game.updates.table import TableUpdate

logger = logging.getLogger(__name__)

UNTOLD = -1  # Before every line, so the heartbeat takes such a socket for one that is behind.

_update_decoder = msgspec.msgpack.Decoder(Update)


class TableConsumer(MemberConsumer):
    code: str
    table_id: int

    # The latest that this socket was told. Updates may arrive twice, or out of order.
    table: TableUpdate | None = None
    match_version = -1
    newest_line = UNTOLD
    thought_silent = False
    quiet = True  # since the last beat

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.code = scope["url_route"]["kwargs"]["code"]
        try:
            await super().__call__(scope, receive, send)
        finally:
            heartbeat.leave(self)

    async def turn_away(self, code: Close = Close.NOT_LOGGED_IN) -> None:
        heartbeat.leave(self)
        await super().turn_away(code)

    async def connect(self) -> None:
        await self.accept()
        found, table_id = await in_thread(_who_and_where, self.scope["cookies"], self.code)
        if found is None:
            return await self.turn_away()
        if table_id is None:
            return await self.turn_away(Close.NO_SUCH_TABLE)
        self.table_id = table_id
        with faults.contained(table_id):
            # Listen first and read second, so that no change falls between the two.
            await self.admit(*found, updates.table_group(self.code))
            await self.deliver(await in_thread(updates.snapshot, self.code))
            heartbeat.join(self)
            return await self.note_alive()
        return await self.turn_away(Close.UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request = None
        try:
            message = messages.decode(text_data)
            request = message.name_of_type
            await self._answer(message)
        except RefusedError as refusal:
            await self.refuse(refusal, request)
        except faults.OUTAGES:
            raise
        except Exception:
            logger.exception("Table %s failed at a %s message", self.table_id, request)
            await self.refuse(RefusedError(TableReason.FAULT), request)

    async def _answer(self, message: messages.Pong | messages.Request) -> None:
        assert self.table is not None
        await self.note_alive()
        if isinstance(message, messages.Pong):
            return
        started = time.perf_counter()
        sender = Sender(self.member, self.table_id, self.table.match_id, self.match_seat)
        await in_thread(carry_out, message, sender)
        if isinstance(message, messages.MakeMove):
            metrics.move_latency.observe(time.perf_counter() - started)
        elif isinstance(message, messages.ChatRequest):
            await self.send(encode_frame(Done(message.name_of_type)))

    async def table_update(self, event: dict[str, Any]) -> None:
        await self.deliver(_update_decoder.decode(event["update"]))

    async def member_changed(self, event: dict[str, Any]) -> None:
        if await in_thread(logins.ended, [self.login]):
            return await self.turn_away()
        await self._send_history()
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
            self.newest_line = UNTOLD
            if was_seated is not None or not door.crowded:
                await self._send_history()
        elif update.chat and self.newest_line != UNTOLD:
            await self._deliver_chat(update.chat)

    def _is_news(self, update: MatchUpdate) -> bool:
        """A seat holds for one match only: in another, it may be someone else's hand."""
        known = self.table is not None and self.table.match_id == update.match_id
        return known and update.version > self.match_version

    async def _send_history(self) -> None:
        found = await in_thread(histories, [self.listener])
        await self.deliver_history(found[self.listener])

    async def deliver_history(self, history: History) -> None:
        await self._deliver_chat(history.chat)
        with translation.override(self.language):
            notices = [Notice(sanction.kind, sanction.notice()) for sanction in history.sanctions]
        await self.send(encode_frame(Sanctions(notices)))

    async def _deliver_chat(self, update: chat.ChatUpdate) -> None:
        assert self.table is not None
        self.newest_line = update.newest if update.whole else max(self.newest_line, update.newest)
        if update.whole or self.seated or self.table.spectators:
            with translation.override(self.language):
                frame = update.frame_for(self.member.pk)
            if frame:
                await self.send(frame)

    async def ping_if_quiet(self) -> None:
        """An answer breaks the quiet too, so an idle socket is pinged at every other beat."""
        was_quiet, self.quiet = self.quiet, True
        if was_quiet:
            await self.send(encode_frame(Ping()))

    async def note_alive(self) -> None:
        assert self.table is not None
        self.quiet = False
        seat = self.table.seats.get(self.member.pk)
        heartbeat.heard(self.member.pk, seat and seat.id)
        if seat and self.thought_silent and self.table.match_id:
            await in_thread(presence.report_back, seat.id, self.table.match_id, seat.position)

    @property
    def seated(self) -> bool | None:
        """None until the table is known."""
        return self.member.pk in self.table.seats if self.table else None

    @property
    def listener(self) -> Listener:
        return Listener(self.table_id, self.member.pk)

    @property
    def match_seat(self) -> int | None:
        return self.table.players.get(self.member.pk) if self.table else None

    @property
    def versions(self) -> Versions:
        return self.table.view.version if self.table else -1, self.match_version


def _who_and_where(
    cookies: dict[str, str], code: str
) -> tuple[tuple[Member, logins.Login] | None, int | None]:
    return logins.find(cookies), Table.objects.filter(code=code).values_list(
        "pk", flat=True
    ).first()
