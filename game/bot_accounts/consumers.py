"""A program's socket. It waits for an invitation, and then serves that one seat."""

import asyncio
import sys
from collections.abc import Collection
from typing import Any, NamedTuple, Self

from django.utils import timezone
from msgspec import Struct

from accounts.actions.members import note_online
from accounts.models import BotAccount
from accounts.models.bot_accounts import digest_of
from game.arena.outside import outside_view
from game.bot_accounts.actions import BotReason
from game.engine.live.clock import Millis
from game.engine.refusals import Reason
from game.refusals import RefusedError
from game.sockets import messages
from game.sockets.broadcast import Event
from game.sockets.replies import Close, encode_frame
from game.sockets.table import TableConsumer
from game.sockets.threads import in_thread
from game.sockets.updates import Update
from game.tables.models import Table
from game.times import to_millis

LOOKS_AGAIN_AFTER = 10  # seconds, in case word of an invitation was lost

# All that a token may send.
Allowed = (
    messages.Pong
    | messages.MakeMove
    | messages.Claim
    | messages.Salt
    | messages.Back
    | messages.Stand
)


class Welcome(Struct, tag="welcome"):
    name: str  # the program's


class Turn(Struct, tag="turn"):
    """A program is to choose a move."""

    step: str
    view: dict[str, Any]  # as the arena gives it
    ends_in: Millis
    pause: Millis  # until one of the site's own bots would move


class TokenLogin(NamedTuple):
    digest: str

    @classmethod
    def ended(cls, logins: Collection[Self]) -> set[Self]:
        holders = BotAccount.objects.filter(token_digest__in=[login.digest for login in logins])
        working = set(holders.allowed_to_play().values_list("token_digest", flat=True))
        return {login for login in logins if login.digest not in working}


class BotAccountConsumer(TableConsumer):
    most_sockets = 1  # Two copies of a program would race each other for every move.
    newest_line = sys.maxsize  # It hears no chat, so the heartbeat must never find it behind.
    asked: tuple[int, str] | None = None  # the match and the step of the turn that it is on
    next_look: asyncio.TimerHandle | None = None

    async def connect(self) -> None:
        await self.accept()
        scheme, _, token = dict(self.scope["headers"]).get(b"authorization", b"").partition(b" ")
        self.digest = digest_of(token.strip().decode("latin-1") if scheme == b"Bearer" else "")
        if bot_account := await self._bot_account():
            await self.admit(bot_account.member, TokenLogin(self.digest))
            await self.send(encode_frame(Welcome(bot_account.member.username)))
            await self._look_for_a_seat()

    async def _bot_account(self) -> BotAccount | None:
        """If its token opens nothing, it is told why, and turned away."""
        try:
            return await in_thread(holder_of, self.digest)
        except RefusedError as refusal:
            await self.refuse(refusal)
            await self.turn_away()
            return None

    async def member_changed(self, event: Event) -> None:
        await self._look_for_a_seat()

    async def _look_for_a_seat(self) -> None:
        if self.next_look:
            self.next_look.cancel()
        if not await self._bot_account() or self.table:
            return
        if code := await in_thread(_report_for_play, self.member.pk):
            await self.attend(code)
        else:
            later = asyncio.get_running_loop().call_later
            self.next_look = later(LOOKS_AGAIN_AFTER, self.news.add, self._look_for_a_seat)

    async def answer(self, message: messages.Pong | messages.Watch | messages.Request) -> None:
        if not isinstance(message, Allowed):
            raise RefusedError(BotReason.NOT_FOR_BOTS)
        if self.table is None:
            raise RefusedError(Reason.NO_SEAT)
        await super().answer(message)

    async def deliver(self, update: Update) -> None:
        table = update.table
        if table and table.view.version > self.versions[0] and self.member.pk not in table.seats:
            return await self.turn_away(Close.SEAT_GONE)  # It is no spectator.
        await self.deliver_play(update)
        return await self._ask_if_due()

    async def _ask_if_due(self) -> None:
        if self.match is None or (seat := self.match_seat) is None:
            return
        state = self.match.state
        is_due = seat in state.to_choose and not state.players[seat].is_bot
        before, self.asked = self.asked, (self.match.row.id, state.step) if is_due else None
        if self.asked and self.asked != before:
            now = to_millis(timezone.now())
            turn = Turn(
                step=state.step,
                view=outside_view(state.deal_view(seat)),
                ends_in=max(0, state.turn_ends_at(seat) - now),
                pause=max(0, state.bots_move_at - now),
            )
            await self.send(encode_frame(turn))


def _report_for_play(member_id: int) -> str | None:
    """Notes that it is running, and gives the code of its table."""
    note_online([member_id])
    return Table.objects.filter(seats__member=member_id).values_list("code", flat=True).first()


def holder_of(digest: str) -> BotAccount:
    """Whose token has this digest, if it may play."""
    holders = BotAccount.objects.filter(token_digest=digest)
    if allowed := holders.allowed_to_play().select_related("member").first():
        return allowed
    raise RefusedError(BotReason.BANNED if holders.exists() else BotReason.BAD_TOKEN)


ROUTES = {r"^bot/socket/$": BotAccountConsumer}
