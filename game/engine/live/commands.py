"""Everything that can happen to a live match."""

from msgspec import Struct

from game.engine.live.clock import Millis
from game.engine.moves import Move
from game.engine.seats import Seat


class MemberMove(Struct, frozen=True):
    seat: Seat
    step: str  # the position in which the move was chosen
    move: Move


class BotMove(Struct, frozen=True):
    seat: Seat
    step: str
    move: Move


class AddSalt(Struct, frozen=True):
    seat: Seat
    salt: str


class ComeBack(Struct, frozen=True):
    """An away member has tapped "I'm back"."""

    seat: Seat


class ConnectionLost(Struct, frozen=True):
    seat: Seat
    since: Millis


class ConnectionFound(Struct, frozen=True):
    seat: Seat


class Tick(Struct, frozen=True):
    """Do whatever is due. Harmless at any time, however often."""


class Resume(Struct, frozen=True):
    """The site was down, so every wait starts afresh."""


Command = (
    MemberMove | BotMove | AddSalt | ComeBack | ConnectionLost | ConnectionFound | Tick | Resume
)
