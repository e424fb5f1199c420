"""What the sockets of a table are told when it changes.

An update is built once, by whoever made the change. It holds every seat's frame, and each socket
picks its own without a query. docs/protocol.md describes the frames.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from game.engine.live.clock import Millis
from game.engine.live.views import MatchView, match_view
from game.engine.seats import SEATS, BySeat
from game.models import Match, Seat, Status, Table
from game.times import to_millis

BOTS_OFFERED_AFTER = timedelta(seconds=15)


class Occupant(Struct):
    name: str | None  # None for a bot
    wants_rematch: bool


class MatchLabel(Struct):
    code: str
    names: BySeat[str | None]
    record_url: str  # answers once the match is finished


class TableView(Struct):
    version: int
    status: str
    seats: BySeat[Occupant | None]
    host: int | None
    match: MatchLabel | None
    bots_offered_in: Millis | None
    rematch_closes_in: Millis | None


class TableFrame(Struct, tag="table"):
    seat: int | None
    barred: bool
    table: TableView


class MatchFrame(Struct, tag="match"):
    match: str
    version: int
    view: MatchView


class HeldSeat(NamedTuple):
    id: int
    position: int


class TableUpdate(Struct):
    view: TableView
    match_id: int | None
    seats: dict[int, HeldSeat]  # by member
    players: dict[int, int]  # the seat in which each member began the match
    barred: set[int]

    def frame_for(self, member_id: int) -> str:
        seat = self.seats.get(member_id)
        position = seat.position if seat else None
        return encode_frame(TableFrame(position, member_id in self.barred, self.view))


class MatchUpdate(Struct):
    match_id: int
    version: int
    frames: dict[int, str]  # for the seats that still belong to members
    public_frame: str | None
    silent: tuple[int, ...]

    def frame_for(self, seat: int | None) -> str | None:
        return self.public_frame if seat is None else self.frames.get(seat, self.public_frame)


class Update(Struct):
    table: TableUpdate | None
    match: MatchUpdate | None

    def frames_for(self, member_id: int) -> list[str]:
        """For an update that has the table in it."""
        assert self.table is not None
        match = self.match and self.match.frame_for(self.table.players.get(member_id))
        return [self.table.frame_for(member_id), *([match] if match else [])]


def encode_frame(frame: Struct) -> str:
    return msgspec.json.encode(frame).decode()


def group_name(table_code: str) -> str:
    return f"table.{table_code}"


def snapshot(table_code: str) -> Update:
    """Everything about a table. It is read before its seats, so its version is never ahead."""
    table = Table.objects.select_related("match").get(code=table_code)
    return Update(_table_update(table), match_update(table.match, table) if table.match else None)


def match_update(match: Match, table: Table) -> MatchUpdate:
    state, now = match.state, to_millis(timezone.now())

    def frame(seat: int | None) -> str:
        return encode_frame(MatchFrame(match.code, match.version, match_view(state, seat, now)))

    return MatchUpdate(
        match_id=match.pk,
        version=match.version,
        frames={seat: frame(seat) for seat in SEATS if state.players[seat].belongs_to_member},
        public_frame=frame(None) if table.spectators or state.finished else None,
        silent=tuple(seat for seat in SEATS if not state.players[seat].connected),
    )


def _table_update(table: Table) -> TableUpdate:
    seats, match = table.seats_by_position(), table.match
    held = {s.member_id: HeldSeat(s.pk, s.position) for s in seats if s and s.member_id}
    bots_offered_at = table.waiting_since + BOTS_OFFERED_AFTER * settings.TIME_SCALE
    view = TableView(
        version=table.version,
        status=str(table.status),
        seats=tuple(_occupant(seat) if seat else None for seat in seats),
        host=held[table.host_id].position if table.host_id in held else None,
        match=MatchLabel(match.code, match.names_by_seat(), match.record_url()) if match else None,
        bots_offered_in=_until(bots_offered_at) if table.status == Status.WAITING else None,
        rematch_closes_in=_until(table.rematch_until) if table.rematch_until else None,
    )
    players = match.players.exclude(member=None).values_list("member", "seat") if match else ()
    barred = set(table.barred.values_list("pk", flat=True))
    return TableUpdate(view, table.match_id, held, dict(players), barred)


def _occupant(seat: Seat) -> Occupant:
    return Occupant(seat.member.username if seat.member else None, seat.wants_rematch)


def _until(moment: datetime) -> Millis:
    return max(0, to_millis(moment) - to_millis(timezone.now()))
