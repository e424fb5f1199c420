"""The `table` frame: who sits where, and who played the latest match."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from msgspec import Struct

from accounts import compiled
from accounts.models import Member
from game.engine.live.clock import Millis
from game.engine.seats import BySeat
from game.matches.models import Match, Player
from game.sockets.replies import encode_frame
from game.tables.models import Seat, Status, Table, seats_at_all
from game.times import to_millis
from ledger.models import Rating, RatingChange
from ledger.skill import BOT_RATING

BOTS_OFFERED_AFTER = timedelta(seconds=15)


class Occupants:
    """Who is at some tables, read with the same few queries however many the tables are."""

    def __init__(self, tables: Collection[Table]) -> None:
        match_ids = [table.match_id for table in tables if table.match_id]
        seats, players = seats_at_all(tables), _players_in(match_ids) if match_ids else []
        places: list[Seat | Player] = [*seats, *players]
        self._members = {each.pk: each for each in _members([each.member_id for each in places])}
        for place in places:
            place.member = self._members.get(place.member_id)
        self._seats = {(seat.table_id, seat.position): seat for seat in seats}
        self._players = {(each.match_id, each.seat): each for each in players}

        rated = {table.pk for table in tables if table.rated}
        members = [seat.member_id for seat in seats if seat.table_id in rated]
        ratings = _ratings_of(members) if members else ()
        self._ratings = {(rating.member_id, rating.game): rating for rating in ratings}

        self.barred: dict[int, set[int]] = defaultdict(set)  # by table, as the next is
        self.next_up: dict[int, dict[int, str]] = defaultdict(dict)  # names, by member
        for _, table_id, member_id, name in sorted(_unseated_at(tables)):
            if name:
                self.next_up[table_id][member_id] = name
            else:
                self.barred[table_id].add(member_id)

    def seats(self, table: Table) -> BySeat[Seat | None]:
        return tuple(self._seats.get((table.pk, position)) for position in table.game.every_seat)

    def players(self, table: Table) -> BySeat[Player | None]:
        """Of its latest match."""
        return tuple(
            self._players.get((table.match_id or 0, seat)) for seat in table.game.every_seat
        )

    def rating(self, member_id: int, table: Table) -> Rating:
        return self._ratings.get((member_id, table.mode)) or Rating()

    def gold(self, table: Table) -> dict[int, int]:
        """By member. A guest has no wallet."""
        members = (self._members.get(seat.member_id) for seat in self.seats(table) if seat)
        return {each.pk: each.gold for each in members if each and each.gold is not None}


@compiled.objects
def _players_in(match_ids: Collection[int]) -> QuerySet[Player]:
    return Player.objects.filter(match__among=match_ids)


@compiled.objects
def _members(keys: Collection[int | None]) -> QuerySet[Any]:
    shown = Member.objects.only("username", "avatar", "is_bot_account")
    return shown.filter(pk__among=keys).annotate(gold=F("wallet__balance"))


@compiled.objects
def _ratings_of(member_ids: Collection[int | None]) -> QuerySet[Rating]:
    return Rating.objects.filter(member__among=member_ids)


@compiled.rows
def _unseated_at(tables: Collection[Table]) -> QuerySet[Any, Any]:
    """Those who wait for a seat, with their names, and those who are barred, without."""
    waiting = Table.next_up.through.objects.filter(table__among=tables)
    barred = Table.barred.through.objects.filter(table__among=tables)
    keys = ("pk", "table", "member")
    return waiting.values_list(*keys, "member__username").union(
        barred.values_list(*keys, Value("")), all=True
    )


class RatingView(Struct):
    value: int
    provisional: bool
    change: int | None = None  # by the match, once it is finished
    counted: bool | None = None  # on the gold and wins boards, likewise


class Occupant(Struct):
    name: str | None  # None for a bot
    wants_rematch: bool
    avatar: str | None
    rating: RatingView | None  # at a rated table
    absent: bool
    signing_up: bool = False
    would_wait: bool = False  # beyond `starts_in`, if the others would too


class MatchLabel(Struct):
    code: str
    names: BySeat[str | None]
    avatars: BySeat[str | None]
    url: str
    record_url: str  # answers once the match is finished
    cancelled: bool
    gold: BySeat[int | None]  # won or lost by a member, once the match is finished
    ratings: BySeat[RatingView | None]  # likewise
    helped: bool  # A hint was given or a move taken back, so it counts for nothing.


class TableView(Struct):
    version: int
    status: str
    stake: int
    rated: bool
    bots_allowed: bool
    bot_level: str
    seats: BySeat[Occupant | None]
    host: int | None
    match: MatchLabel | None
    bots_offered_in: Millis | None
    rematch_closes_in: Millis | None
    new_partners: bool = False
    starts_in: Millis | None = None
    on_offer: list[int] = []  # the seats that a newcomer could take now
    next_up: list[str] = []  # the names of those who wait for one
    moved_to: str | None = None  # the address of the table that this one was merged into
    calls_back: bool = False
    awaited_stake: int | None = None
    call_ends_in: Millis | None = None


class TableFrame(Struct, tag="table"):
    seat: int | None
    barred: bool
    table: TableView
    played: int | None = None  # the member's seat in the latest match, even after leaving it
    gold: int | None = None  # in the wallet of a member who is seated
    next_up: bool = False
    left: bool = False  # the latest match


class HeldSeat(NamedTuple):
    id: int
    position: int


class TableUpdate(Struct):
    table_id: int
    view: TableView
    match_id: int | None
    seats: dict[int, HeldSeat]  # by member
    players: dict[int, int]  # the seat in which each member began the match
    barred: set[int]
    spectators: bool
    gold: dict[int, int] = {}  # by member
    next_up: set[int] = set()
    left: set[int] = set()

    def frame_for(self, member_id: int) -> str:
        seat = self.seats.get(member_id)
        position = seat.position if seat else None
        played, gold = self.players.get(member_id), self.gold.get(member_id)
        barred, next_up = member_id in self.barred, member_id in self.next_up
        left = member_id in self.left
        return encode_frame(TableFrame(position, barred, self.view, played, gold, next_up, left))


def table_update(table: Table, occupants: Occupants) -> TableUpdate:
    seats, match = occupants.seats(table), table.match
    players, next_up = occupants.players(table), occupants.next_up[table.pk]
    held = {s.member_id: HeldSeat(s.pk, s.position) for s in seats if s and s.member_id}
    bots_offered_at = table.waiting_since + BOTS_OFFERED_AFTER * settings.TIME_SCALE
    view = TableView(
        version=table.version,
        status=str(table.status),
        stake=table.stake,
        rated=table.rated,
        bots_allowed=table.bots_allowed,
        bot_level=table.bot_level_in_force.value,
        seats=_occupants(table, occupants),
        host=held[table.host_id].position if table.host_id in held else None,
        match=_label(match, players, table) if match else None,
        bots_offered_in=_until(bots_offered_at) if table.status == Status.WAITING else None,
        rematch_closes_in=_until(table.rematch_until),
        new_partners=table.new_partners,
        starts_in=_until(table.starts_at),
        on_offer=table.seats_on_offer(filter(None, seats)),
        next_up=list(next_up.values()),
        moved_to=table.moved_to.get_absolute_url() if table.moved_to else None,
        calls_back=table.calls_back,
        awaited_stake=table.awaited_stake,
        call_ends_in=_until(table.called_until),
    )
    began_in = {player.member_id: player.seat for player in players if player and player.member_id}
    left = {each.member_id for each in players if each and each.member_id and each.quit_at}
    barred, gold = occupants.barred[table.pk], occupants.gold(table)
    return TableUpdate(
        table.pk,
        view,
        table.match_id,
        held,
        began_in,
        barred,
        table.spectators,
        gold,
        set(next_up),
        left,
    )


def past_table_frame(match: Match) -> TableFrame:
    """For a replay: who played that match, and nothing of who sits at its table now."""
    table = match.table
    view = TableView(
        version=0,
        status=Status.CLOSED.value,
        stake=table.stake,
        rated=table.rated,
        bots_allowed=table.bots_allowed,
        bot_level=table.bot_level_in_force.value,
        seats=(None,) * table.game.seats,
        host=None,
        match=_label(match, match.players_by_seat(), table),
        bots_offered_in=None,
        rematch_closes_in=None,
    )
    return TableFrame(seat=None, barred=False, table=view)


def _occupants(table: Table, occupants: Occupants) -> BySeat[Occupant | None]:
    def rating_of(member: Member | None) -> RatingView:
        if member is None:
            return RatingView(BOT_RATING, provisional=False)
        rating = occupants.rating(member.pk, table)
        return RatingView(rating.value, rating.provisional)

    def occupant(seat: Seat) -> Occupant:
        member, until = seat.member, seat.waits_until
        return Occupant(
            name=member.username if member else None,
            wants_rematch=seat.wants_rematch,
            avatar=member.avatar_url if member else None,
            rating=rating_of(member) if table.rated else None,
            absent=seat.absent,
            signing_up=seat.is_kept,
            would_wait=bool(until and table.starts_at and until > table.starts_at),
        )

    return tuple(occupant(seat) if seat else None for seat in occupants.seats(table))


def _label(match: Match, players: BySeat[Player | None], table: Table) -> MatchLabel:
    changes = match.rating_changes() if match.finished_at and table.rated else {}
    members = [player.member if player else None for player in players]
    return MatchLabel(
        code=match.code,
        names=tuple(player.name if player else None for player in players),
        avatars=tuple(member.avatar_url if member else None for member in members),
        url=match.get_absolute_url(),
        record_url=match.record_url(),
        cancelled=match.cancelled_at is not None,
        gold=tuple(player.gold if player and table.stake else None for player in players),
        ratings=tuple(_changed(changes.get(member.pk)) if member else None for member in members),
        helped=table.is_practice and any(player.had_help for player in players if player),
    )


def _changed(change: RatingChange | None) -> RatingView | None:
    if change is None:
        return None
    return RatingView(change.value, change.provisional, change.change, change.counted)


def _until(moment: datetime | None) -> Millis | None:
    return max(0, to_millis(moment) - to_millis(timezone.now())) if moment else None
