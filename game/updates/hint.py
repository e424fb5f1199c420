"""The `hint` frame: the expert's move, for one seat's sockets."""

from msgspec import Struct

from game.models import Match
from game.updates.frames import encode_frame


class HintFrame(Struct, tag="hint", omit_defaults=True):
    match: str
    step: str
    move: str | None  # None while the expert is not ready
    for_match: bool = False  # It costs points, and is advised because of the score.


class HintUpdate(Struct):
    match_id: int
    seat: int
    frame: str

    def is_for(self, match_id: int | None, seat: int | None) -> bool:
        return (match_id, seat) == (self.match_id, self.seat)


def hint_update(match: Match, seat: int, move: str | None, for_match: bool) -> HintUpdate:
    frame = HintFrame(match.code, match.state.step, move, for_match)
    return HintUpdate(match.pk, seat, encode_frame(frame))
