"""Everything that can happen to a live match."""

from msgspec import Struct

from game.engine.live.clock import NEVER, Millis, Pace
from game.engine.moves import Move
from game.engine.seats import Seat


class MemberMove(Struct, frozen=True):
    seat: Seat  # the member's own, whichever hand the card is in
    step: str  # the position in which the move was chosen
    move: Move
    automatic: bool = False  # The browser made it, which shows nobody to be there.


class BotMove(Struct, frozen=True):
    seat: Seat
    step: str
    move: Move


class ClaimRest(Struct, frozen=True):
    seat: Seat
    step: str


class TakeBack(Struct, frozen=True):
    """In practice: back to just before the member's last decision in this deal."""

    seat: Seat
    step: str


class AddSalt(Struct, frozen=True):
    seat: Seat
    salt: str


class ComeBack(Struct, frozen=True):
    """An away member has tapped "I'm back"."""

    seat: Seat


class TakeBotSeat(Struct, frozen=True):
    """A newcomer goes on with a bot's hand and points."""

    seat: Seat


class SetPaused(Struct, frozen=True):
    paused: bool


class SetPace(Struct, frozen=True):
    pace: Pace


class SetClock(Struct, frozen=True):
    on: bool


class DealNow(Struct, frozen=True):
    """Cuts the pause between two deals short."""


class ConnectionLost(Struct, frozen=True):
    seat: Seat
    since: Millis


class ConnectionFound(Struct, frozen=True):
    seat: Seat


class Tick(Struct, frozen=True):
    """Do whatever is due. Harmless at any time, however often."""

    heard_until: Millis = NEVER  # A member's time that ends later does not run out yet.


class Wait(Struct, frozen=True):
    """Stops the match, unless one of its members is connected."""


class GoOn(Struct, frozen=True):
    """Ends the wait with nobody back, as when the rest of a tournament's round plays on."""


class PutDown(Struct, frozen=True):
    """Stops a solo match until its member takes it up again."""


class Resume(Struct, frozen=True):
    """The site was down, so every wait starts afresh."""


MoveCommand = MemberMove | BotMove | ClaimRest | TakeBack
SeatCommand = ComeBack | TakeBotSeat | ConnectionLost | ConnectionFound
SoloCommand = SetPaused | SetPace | SetClock | DealNow
WaitCommand = Wait | GoOn | PutDown | Resume
Command = MoveCommand | SeatCommand | SoloCommand | WaitCommand | AddSalt | Tick
