"""Who moves for a seat, and how that changes as a member stalls, drops out and returns."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.engine.live.clock import Millis

MISSED_TURNS_UNTIL_AWAY = 2


class Control(StrEnum):
    MEMBER = "member"
    BOT = "bot"  # from the start
    STAND_IN = "stand_in"  # a bot, until the member is back at the start of a deal
    LEFT = "left"  # a bot, for the rest of the match


class SeatState(Struct, frozen=True):
    control: Control
    missed_turns: int = 0
    silent_since: Millis | None = None
    silent_all_deal: bool = False
    missed_a_deal: bool = False
    timeouts: int = 0  # in the whole match
    replaced_a_bot: bool = False

    @property
    def is_bot(self) -> bool:
        """Whether a bot makes this seat's moves now."""
        return self.control is not Control.MEMBER

    @property
    def belongs_to_member(self) -> bool:
        return self.control in (Control.MEMBER, Control.STAND_IN)

    @property
    def began_as_bot(self) -> bool:
        return self.control is Control.BOT or self.replaced_a_bot

    @property
    def connected(self) -> bool:
        return self.silent_since is None

    @property
    def away(self) -> bool:
        return not self.is_bot and self.missed_turns >= MISSED_TURNS_UNTIL_AWAY

    @property
    def present(self) -> bool:
        return not self.is_bot and self.connected and not self.away

    @property
    def deserted(self) -> bool:
        """Missed a whole deal and is gone now. If the match ends like that, it is leaving."""
        gone = self.control is Control.STAND_IN and not self.connected
        return gone and (self.missed_a_deal or self.silent_all_deal)

    @property
    def counted_as_left(self) -> bool:
        """For deserting, and not by choice."""
        return self.control is Control.LEFT and self.missed_a_deal

    def attentive(self) -> Self:
        return replace(self, missed_turns=0)

    def timed_out(self) -> Self:
        missed = self.missed_turns + 1 if self.connected else self.missed_turns
        return replace(self, missed_turns=missed, timeouts=self.timeouts + 1)

    def lost(self, since: Millis) -> Self:
        if self.belongs_to_member and self.connected:
            return replace(self, silent_since=since)
        return self

    def found(self) -> Self:
        return replace(self, silent_since=None, silent_all_deal=False)

    def taken_over(self) -> Self:
        return replace(self, control=Control.STAND_IN, missed_turns=0)

    def left(self) -> Self:
        return type(self)(Control.LEFT, replaced_a_bot=self.replaced_a_bot)

    def given_up(self) -> Self:
        """A deserter, at the end of the match."""
        return replace(self.left(), missed_a_deal=True)

    def at_new_deal(self) -> Self:
        if self.control is Control.STAND_IN and self.connected:
            return replace(self, control=Control.MEMBER)
        missed = self.missed_a_deal or self.deserted
        return replace(self, silent_all_deal=not self.connected, missed_a_deal=missed)
