"""The `match` frame: the game as one seat sees it."""

from django.utils import timezone
from msgspec import Struct

from game.engine.live.views import MatchView, final_view, from_seat, match_view
from game.models import Match, Table
from game.models.match_sql import MatchRow
from game.models.times import to_millis
from game.updates.frames import encode_frame


class MatchFrame(Struct, tag="match"):
    match: str
    version: int
    view: MatchView


class MatchUpdate(Struct):
    row: MatchRow  # with its secrets: it is for the next move's action, and never for a browser
    frames: dict[int, str]  # for the seats that still belong to members
    public_frame: str | None
    silent: tuple[int, ...]

    def frame_for(self, seat: int | None) -> str | None:
        return self.public_frame if seat is None else self.frames.get(seat, self.public_frame)


def match_update(match: Match, table: Table) -> MatchUpdate:
    row = MatchRow.of(match, table)
    if match.cancelled_at:
        return MatchUpdate(row, frames={}, public_frame=None, silent=())
    state = match.state
    if state.finished:
        public = final_view(state, match.result)
    else:
        public = match_view(state, None, to_millis(timezone.now()))
    is_public = (table.spectators or state.finished) and not state.secrets_withheld
    players = list(enumerate(state.players))

    def frame(seat: int | None) -> str:
        view = public if seat is None else from_seat(public, state, seat)
        return encode_frame(MatchFrame(match.code, match.version, view))

    return MatchUpdate(
        row=row,
        frames={seat: frame(seat) for seat, player in players if player.belongs_to_member},
        public_frame=frame(None) if is_public else None,
        silent=tuple(seat for seat, player in players if not player.connected),
    )
