"""All that there is to know of a live match, and when it next needs the server's attention."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct

from game.engine.deal import Phase
from game.engine.live.clock import AT_LEISURE, BOT_PAUSE_AT_PACE, NEVER, Millis, Pace, Timing
from game.engine.live.players import Control, SeatState
from game.engine.live.pondering import pondering
from game.engine.live.practice import Practice
from game.engine.match import MatchState, Terms
from game.engine.play import SeatCard
from game.engine.seats import BySeat, Seat
from game.engine.shuffle import NO_SALT
from game.engine.views import DealView, deal_view


class Claim(Struct, frozen=True):
    """The server is playing the rest of the deal out."""

    seat: Seat
    order: tuple[SeatCard, ...]  # the claimer's cards


class LiveMatch(Struct, frozen=True, kw_only=True, dict=True):
    """Stored as JSON. A new field, here or within, needs a default that is true of older states.

    Any other change needs a new format and a migration.
    """

    format: Literal[1] = 1
    terms: Terms
    timing: Timing
    secrets: tuple[str, ...]  # one for each deal, in hex
    salts: BySeat[str | None]  # None while a member's is awaited
    players: BySeat[SeatState]
    match: MatchState | None = None  # None until the salts are in
    clock_starts: Millis  # after any pause, so that pauses cost nobody time
    extra_spent: tuple[Seat, ...] = ()  # in this trick, by one who plays two hands
    claim: Claim | None = None
    paused_until: Millis | None = None
    pace: Pace = Pace.NORMAL
    secrets_withheld: bool = False  # Others have yet to play these cards.
    untimed: bool = False  # It waits for its member for ever, who can neither leave nor surrender.
    clockless: bool = False  # Its member has no clock, but it is put down when they go.
    practice: Practice | None = None  # where the member may take moves back, and set the clock
    unwatched_since: Millis | None = None  # Since then no clock has run, and no bot has moved.
    put_down: bool = False  # It is unwatched, and a solo match.

    @classmethod
    def begin(
        cls,
        terms: Terms,
        timing: Timing,
        secrets: Sequence[str],
        bots: Collection[Seat],
        now: Millis,
    ) -> Self:
        seats = terms.game.every_seat
        return cls(
            terms=terms,
            timing=timing,
            secrets=tuple(secrets),
            salts=tuple(NO_SALT if seat in bots else None for seat in seats),
            players=tuple(SeatState(Control.BOT if s in bots else Control.MEMBER) for s in seats),
            clock_starts=now,
        )

    @property
    def finished(self) -> bool:
        return self.match is not None and self.match.finished

    @property
    def used_salts(self) -> BySeat[str]:
        return tuple(salt or NO_SALT for salt in self.salts)

    @property
    def began_as_bots(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.began_as_bot)

    def seats_with(self, control: Control) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.control is control)

    @property
    def members(self) -> list[SeatState]:
        """Those who have not left."""
        return [player for player in self.players if player.belongs_to_member]

    @property
    def nobody_there(self) -> bool:
        """It has members to wait for, and none of them is connected."""
        return bool(self.members) and not any(player.connected for player in self.members)

    @property
    def has_clock(self) -> bool:
        return not (self.untimed or self.clockless)

    @property
    def takebacks(self) -> int:
        return self.practice.takebacks if self.practice else 0

    @property
    def can_take_back(self) -> bool:
        """A deal that has been scored stands, for its secret is out."""
        return bool(self.practice and self.practice.decisions and self.to_move)

    @property
    def unwatched(self) -> bool:
        return self.unwatched_since is not None

    @property
    def stopped(self) -> bool:
        return self.unwatched or self.paused_until is not None

    @property
    def given_up_at(self) -> Millis | None:
        """If it stays unwatched."""
        if self.unwatched_since is None:
            return None
        if self.untimed:
            return NEVER
        wait = self.timing.put_down_for if self.put_down else self.timing.unwatched_wait
        return self.unwatched_since + wait

    def is_void(self, now: Millis) -> bool:
        """Nobody came back, and nobody is to blame: it is solo, or the last two went together.

        An earlier pair does not count, or whoever stayed on could escape a loss by going too.
        """
        if self.given_up_at is None or now < self.given_up_at:
            return False
        went = sorted(p.silent_since for p in self.members if p.silent_since is not None)
        return self.put_down or (len(went) > 1 and went[-1] - went[-2] <= self.timing.together)

    @property
    def open_seat(self) -> Seat | None:
        return self.match.deal.open_seat if self.match else None

    @property
    def handed_over(self) -> bool:
        """Whether the open hand's member plays both hands, since the declarer is not there to."""
        if (open_seat := self.open_seat) is None:
            return False
        declarer = self.players[self.terms.game.opposite(open_seat)]
        return (declarer.is_bot or declarer.away) and self.players[open_seat].present

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """Whose call or card is due."""
        return self.match.deal.to_move if self.match else ()

    @cached_property
    def to_choose(self) -> tuple[Seat, ...]:
        """Whom the table waits for, in the order of `to_move`."""
        if self.match is None or self.claim:
            return ()
        if (deal := self.match.deal).open_seat is None:
            return deal.to_move
        return (deal.chooser(deal.to_move[0], handed_over=self.handed_over),)

    def seat_due_from(self, chooser: Seat) -> Seat:
        """Whose call or card one of `to_choose` is to pick."""
        return self.to_move[self.to_choose.index(chooser)]

    @property
    def bots_to_move(self) -> tuple[Seat, ...]:
        if self.stopped:
            return ()
        return tuple(seat for seat in self.to_choose if self.players[seat].is_bot)

    def deal_view(self, seat: Seat | None) -> DealView:
        assert self.match is not None, "no cards are dealt before the salts are in"
        return deal_view(
            self.match.deal, seat, score=self.match.score, handed_over=self.handed_over
        )

    @cached_property
    def step(self) -> str:
        """Names the position. Each move and takeback makes a new one, but sealed bids share one."""
        if self.match is None:
            return "waiting"
        deal = self.match.deal
        open_calls = 0 if deal.game.bidding.sealed else len(deal.calls)
        moves = open_calls + len(deal.buried) + len(deal.plays)
        step = f"{self.match.deal_index}.{deal.phase}.{moves}"
        return f"{step}.{self.takebacks}" if self.takebacks else step

    def pause(self, duration: Millis) -> Millis:
        """Once every member has left, the bots finish without pauses."""
        return duration if self.members else 0

    @property
    def bots_move_at(self) -> Millis:
        usual = self.timing.bot_pause * BOT_PAUSE_AT_PACE[self.pace]
        thinking = usual * pondering(self.match.deal) if self.match else usual
        return self.clock_starts + self.pause(round(thinking))

    def time_for(self, seat: Seat) -> tuple[Millis, Millis]:
        """A member's turn, and the extra time after it."""
        if self.players[seat].away:
            return self.timing.away_turn, 0
        return self.timing.turn, 0 if seat in self.extra_spent else self.timing.extra

    def turn_ends_at(self, seat: Seat) -> Millis:
        """For a seat that is to choose."""
        if self.players[seat].is_bot:
            return self.bots_move_at + self.timing.bot_patience
        if self.clockless:
            return AT_LEISURE
        return NEVER if self.untimed else self.clock_starts + sum(self.time_for(seat))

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
    def runs_out_at(self) -> Millis:
        """When a member's time next ends: for a salt, for a move, or for coming back."""
        if self.finished or self.stopped:
            return NEVER
        times = (
            self.next_deal_at if None in self.salts else None,
            *(self.turn_ends_at(s) for s in self.to_choose if not self.players[s].is_bot),
            *map(self.takeover_at, self.terms.game.every_seat),
        )
        return min((time for time in times if time is not None), default=NEVER)

    @property
    def due_at(self) -> Millis | None:
        """When something happens even if nobody moves; never, once the match is finished."""
        if self.finished:
            return None
        if self.stopped:
            return self.given_up_at or self.paused_until
        times = (
            self.next_deal_at,
            self.clock_starts if self.claim else None,
            *map(self.turn_ends_at, self.to_choose),
            *map(self.takeover_at, self.terms.game.every_seat),
        )
        return min(time for time in times if time is not None)
