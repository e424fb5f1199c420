"""One browser at one table."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any

import msgspec
from django.utils import translation

from game import metrics, outages
from game.engine.live.clock import NEVER, Millis
from game.matches.actions import play
from game.matches.clocks import presence
from game.refusals import RefusedError, TableReason
from game.sockets import limits, messages, updates
from game.sockets.broadcast import Event
from game.sockets.heartbeat import Versions, heartbeat
from game.sockets.member import MemberConsumer
from game.sockets.replies import Close, Done, Ping, Sanctions, SanctionView, encode_frame
from game.sockets.threads import Batched, in_move_thread, in_thread
from game.sockets.updates import Update, chat
from game.sockets.updates.chat import History, Listener, SiteStatus, histories
from game.sockets.updates.match import MatchUpdate
from game.sockets.updates.table import TableUpdate
from game.sockets.watching import lookout

logger = logging.getLogger(__name__)

UNTOLD = -1  # Before every line, so the heartbeat takes such a socket for one that is behind.
JUST_HEARD = 0.5  # seconds

# Moves that are stored together cost less, so a busy process gathers them. A quiet one does not.
GATHERING_PER_SOCKET, LONGEST_GATHERING = 0.000_02, 0.025  # seconds

# A table's sockets share one update, and with it the state and the view that all of them see.
_decode_update = lru_cache(maxsize=1)(msgspec.msgpack.Decoder(Update).decode)
_moves = Batched(
    play.submit_together,
    lambda: min(len(heartbeat) * GATHERING_PER_SOCKET, LONGEST_GATHERING),
    ThreadPoolExecutor(max_workers=1, thread_name_prefix="gathered"),
)
_snapshots = Batched(updates.snapshots)
_histories = Batched(histories)


class TableConsumer(MemberConsumer):
    code: str

    # The latest that this socket was told. Updates may arrive twice, or out of order.
    table: TableUpdate | None = None
    match: MatchUpdate | None = None
    seated: bool | None = None  # None until the table is known
    match_seat: int | None = None
    newest_line = UNTOLD
    site_status: SiteStatus | None = None
    taken_for_silent = False
    quiet = True  # since the last beat
    heard_at = 0.0  # on the monotonic clock
    runs_out_at = NEVER  # a member's time, at this table

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            heartbeat.leave(self)

    async def turn_away(self, code: Close = Close.NOT_LOGGED_IN) -> None:
        heartbeat.leave(self)
        await super().turn_away(code)

    async def connect(self) -> None:
        await self.accept()
        if await self.log_in():
            await self.attend(self.scope["url_route"]["kwargs"]["code"])

    async def attend(self, code: str) -> None:
        self.code = code
        # Listen first and read second, so that no change falls between the two.
        self.listen_to(updates.table_group(code))
        snapshots = await _snapshots.ask(self.code)
        if self.code not in snapshots:
            return await self.turn_away(Close.NO_SUCH_TABLE)
        if snapshot := snapshots[self.code]:
            await self.deliver(snapshot)
            if self.turned_away:
                return None
            heartbeat.join(self)
            return await self.note_alive()
        return await self.turn_away(Close.UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request = None
        try:
            message = messages.decode(text_data)
            request = message.name_of_type
            await self.answer(message)
        except RefusedError as refusal:
            await self.refuse(refusal, request)
        except outages.OUTAGES:
            raise
        except Exception:
            logger.exception("Table %s failed at a %s message", self.table_id, request)
            await self.refuse(RefusedError(TableReason.FAULT), request)

    async def answer(self, message: messages.Pong | messages.Watch | messages.Request) -> None:
        assert self.table is not None
        await self.note_alive()
        if isinstance(message, messages.Pong):
            return
        if isinstance(message, messages.Watch):
            lookout.watch(self, self.member.pk, message.topics)
            return
        sender = messages.Sender(self.member, self.table_id, self.table.match_id, self.match_seat)
        if isinstance(message, messages.MakeMove):
            started = time.perf_counter()
            if not await self._submit_with_others(message):
                await in_move_thread(messages.carry_out, message, sender)
            metrics.move_latency.observe(time.perf_counter() - started)
        elif not (isinstance(message, messages.Salt) and await self._submit_with_others(message)):
            await in_thread(messages.carry_out, message, sender)
        if isinstance(message, messages.ChatRequest | messages.FeatureRequest):
            await self.send(encode_frame(Done(message.name_of_type)))

    async def _submit_with_others(self, message: messages.MakeMove | messages.Salt) -> bool:
        """From the state that this socket was last told. False if it must be tried by itself."""
        if self.match is None or (seat := self.match_seat) is None:
            return False
        order = play.Order(self.match.row.as_match(), message.command(seat))
        return order in await _moves.ask(order)

    async def hear(self, event: Event) -> None:
        if event["type"] == "table.update":
            await self.show(_decode_update(event["update"]))
        else:
            await super().hear(event)

    async def show(self, update: Update) -> None:
        """At once, unless it would overtake something, such as the chat's history."""
        if self.news:
            self.news.add(partial(self.deliver, update))
        else:
            await self.deliver(update)

    async def member_changed(self, event: Event) -> None:
        await super().member_changed(event)
        if not self.turned_away:
            await self._send_history()

    async def deliver(self, update: Update) -> None:
        was_seated = self.seated
        await self.deliver_play(update)
        if self.seated != was_seated:  # Players and spectators hear different things.
            self.newest_line = UNTOLD
            if was_seated is not None or not (limits.is_crowded() or heartbeat.in_a_rush):
                self.news.add(self._send_history)
        elif update.chat and self.newest_line != UNTOLD:
            if not update.match:
                await self._deliver_chat(update.chat)
            elif self.table and (label := self.table.view.match) and self._is_ours(update.match):
                await self._deliver_chat(update.chat.named(label.names))

    async def deliver_play(self, update: Update) -> None:
        if update.table and update.table.view.version > self.versions[0]:
            playing = update.table.match_id, update.table.players.get(self.member.pk)
            if self.table is None or (self.table.match_id, self.match_seat) != playing:
                self.match = None  # Another match, or a bot's seat in this one.
            self.table, self.match_seat = update.table, playing[1]
            self.seated = self.member.pk in update.table.seats
            await self.send(update.table.frame_for(self.member.pk))
        if (
            update.match
            and self._is_ours(update.match)
            and update.match.row.version > self.versions[1]
        ):
            self.match = update.match.packed()
            self.taken_for_silent = update.match.takes_for_silent(self.match_seat)
            self.runs_out_at = update.match.runs_out_at
            if frame := update.match.frame_for(self.match_seat):
                await self.send(frame)
        if update.hint and self.table and update.hint.is_for(self.table.match_id, self.match_seat):
            await self.send(update.hint.frames[self.language])

    def _is_ours(self, update: MatchUpdate) -> bool:
        """A seat holds for one match only: in another, it may be someone else's hand."""
        return self.table is not None and self.table.match_id == update.row.id

    async def _send_history(self) -> None:
        found = await _histories.ask(self.listener)
        await self.deliver_history(found[self.listener])

    async def deliver_history(self, history: History) -> None:
        await self._deliver_chat(history.chat)
        with translation.override(self.language):
            notices = [
                SanctionView(each.pk, each.kind, each.notice()) for each in history.sanctions
            ]
        self.site_status = status = history.site_status
        announcement = status.announcements[self.language]
        await self.send(encode_frame(Sanctions(notices, announcement, status.paused)))

    async def _deliver_chat(self, update: chat.ChatUpdate) -> None:
        assert self.table is not None
        self.newest_line = update.newest if update.whole else max(self.newest_line, update.newest)
        may_watch = self.table.spectators and self.member.pk not in self.table.barred
        if update.whole or self.seated or may_watch:
            with translation.override(self.language):
                frame = update.frame_for(self.member.pk)
            if frame:
                await self.send(frame)

    async def ping_if_quiet(self) -> None:
        """An answer breaks the quiet too, so an idle socket is pinged at every other beat."""
        was_quiet, self.quiet = self.quiet, True
        if was_quiet:
            await self.send(encode_frame(Ping()))

    async def ping_if_time_runs_out(self, by: Millis) -> None:
        """No member's time runs out unless somebody at the table has just been heard."""
        if self.runs_out_at <= by and self.seated and time.monotonic() - self.heard_at > JUST_HEARD:
            await self.send(encode_frame(Ping()))

    async def note_alive(self) -> None:
        assert self.table is not None
        self.quiet, self.heard_at = False, time.monotonic()
        seat = self.table.seats.get(self.member.pk)
        heartbeat.heard(self.member.pk, seat and seat.id)
        if seat and self.match and self.taken_for_silent:
            await in_thread(presence.report_back, seat.id, self.match.row.id, seat.position)

    @property
    def table_id(self) -> int:
        assert self.table is not None
        return self.table.table_id

    @property
    def listener(self) -> Listener:
        return Listener(self.table_id, self.member.pk)

    @property
    def versions(self) -> Versions:
        table, match = self.table and self.table.view, self.match and self.match.row
        return table.version if table else -1, match.version if match else -1
