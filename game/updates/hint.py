"""The `hint` frame: the expert's move, for one seat's sockets."""

from collections.abc import Sequence

from msgspec import Struct

from game.models import Match
from game.updates.frames import encode_frame


class HintFrame(Struct, tag="hint", omit_defaults=True):
    match: str
    step: str
    move: str | None  # None while the expert is not ready
    for_match: bool = False  # It costs points, and is advised because of the score.
    further: tuple[str, ...] = ()  # the turn's other moves: the rest of a burial


class HintUpdate(Struct):
    match_id: int
    seat: int
    frame: str

    def is_for(self, match_id: int | None, seat: int | None) -> bool:
        return (match_id, seat) == (self.match_id, self.seat)


def hint_update(match: Match, seat: int, moves: Sequence[str], for_match: bool) -> HintUpdate:
    first = moves[0] if moves else None
    frame = HintFrame(match.code, match.state.step, first, for_match, tuple(moves[1:]))
    return HintUpdate(match.pk, seat, encode_frame(frame))
