"""All that there is to know of a live match, and when it next needs the server's attention."""

from collections.abc import Collection, Sequence
from typing import Literal, Self

from msgspec import Struct

from game.engine.deal import Phase
from game.engine.live.clock import Millis, Timing
from game.engine.live.players import Control, Player
from game.engine.match import Match, Terms
from game.engine.seats import SEATS, BySeat, Seat
from game.engine.shuffle import NO_SALT


class LiveMatch(Struct, frozen=True, kw_only=True):
    """Stored as JSON. A change to it, or to anything in it, needs a new format and a migration."""

    format: Literal[1] = 1
    terms: Terms
    timing: Timing
    secrets: tuple[str, ...]  # one for each deal, in hex
    salts: BySeat[str | None]  # None while a member's is awaited
    players: BySeat[Player]
    match: Match | None = None  # None until the salts are in
    clock_starts: Millis  # after any pause, so that pauses cost nobody time

    @classmethod
    def begin(
        cls,
        terms: Terms,
        timing: Timing,
        secrets: Sequence[str],
        bots: Collection[Seat],
        now: Millis,
    ) -> Self:
        return cls(
            terms=terms,
            timing=timing,
            secrets=tuple(secrets),
            salts=tuple(NO_SALT if seat in bots else None for seat in SEATS),
            players=tuple(
                Player(Control.BOT if seat in bots else Control.MEMBER) for seat in SEATS
            ),
            clock_starts=now,
        )

    @property
    def finished(self) -> bool:
        return self.match is not None and self.match.finished

    @property
    def used_salts(self) -> BySeat[str]:
        return tuple(salt or NO_SALT for salt in self.salts)

    @property
    def to_move(self) -> tuple[Seat, ...]:
        return self.match.deal.to_move if self.match else ()

    @property
    def bots_to_move(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.to_move if self.players[seat].is_bot)

    @property
    def step(self) -> str:
        """Names the position. It changes with every move, except that sealed bids share one."""
        if self.match is None:
            return "waiting"
        deal = self.match.deal
        open_calls = 0 if deal.game.bidding.sealed else len(deal.calls)
        return f"{self.match.deal_index}.{deal.phase}.{open_calls + len(deal.plays)}"

    def seats_with(self, control: Control) -> tuple[Seat, ...]:
        return tuple(seat for seat in SEATS if self.players[seat].control is control)

    def pause(self, duration: Millis) -> Millis:
        """Once every member has left, the bots finish without pauses."""
        return duration if any(player.belongs_to_member for player in self.players) else 0

    @property
    def bots_move_at(self) -> Millis:
        return self.clock_starts + self.pause(self.timing.bot_pause)

    def turn_ends_at(self, seat: Seat) -> Millis:
        """For a seat that is to move."""
        player = self.players[seat]
        if player.is_bot:
            return self.bots_move_at + self.timing.bot_patience
        if player.away:
            return self.clock_starts + self.timing.away_turn
        return self.clock_starts + self.timing.turn + self.timing.extra

    def takeover_at(self, seat: Seat) -> Millis | None:
        player = self.players[seat]
        if player.is_bot or player.silent_since is None:
            return None
        return player.silent_since + self.timing.takeover

    @property
    def next_deal_at(self) -> Millis | None:
        """While the salts are awaited, and between deals."""
        if self.match is None:
            return self.clock_starts + (self.timing.salt_wait if None in self.salts else 0)
        if self.match.deal.phase is Phase.DONE and not self.finished:
            return self.clock_starts + self.pause(self.timing.deal_pause)
        return None

    @property
    def due_at(self) -> Millis | None:
        """When something happens even if nobody moves; never, once the match is finished."""
        if self.finished:
            return None
        times = (
            self.next_deal_at,
            *map(self.turn_ends_at, self.to_move),
            *map(self.takeover_at, SEATS),
        )
        return min(time for time in times if time is not None)
