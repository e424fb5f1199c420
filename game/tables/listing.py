"""Who waits or plays at the public tables. It is read and drawn once for all who look."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language

from accounts.models import Block, Member
from game.engine.match import DEFAULT_LENGTH
from game.matches.models import Player
from game.tables.company import names_of, people_in
from game.tables.forms import LobbyFilterForm
from game.tables.models import Kind, Seat, Status, Table, TableQuerySet

TABLES_LISTED = {Status.WAITING: 20, Status.PLAYING: 10}
SECONDS_SHARED = 1

Viewer = Member | AnonymousUser


@dataclass(frozen=True)
class Row:
    """A table, or those who practise while they wait for the same game and stake."""

    key: str
    summary: str  # in HTML
    mode: str
    stake: int
    present: int  # how many people
    seated: frozenset[int]
    kept_apart: frozenset[int]  # by a block, from somebody there
    shut_out: frozenset[int] = frozenset()  # removed by the host, or gone from this match
    is_playing: bool = False
    has_room: bool = True
    spectators: bool = False
    # Without a table these are empty, and quick play is the way there.
    url: str = ""
    join_url: str = ""


class Offer(NamedTuple):
    row: Row
    way: str  # return, sit, sign-up, too-dear, watch or none


class Listing(NamedTuple):
    rows: list[Row]
    unlisted: int
    online: int

    def tables_for(self, viewer: Viewer) -> list[Offer]:
        return [offer for offer in self._offers_to(viewer) if offer.row.url]

    def people_for(self, viewer: Viewer) -> list[Offer]:
        """Others who are there: first those whom the viewer can join, and then those who wait."""
        offers = (o for o in self._offers_to(viewer) if o.row.present and o.way != "return")
        return sorted(offers, key=lambda o: (o.way != "sit", o.row.is_playing, -o.row.present))

    def _offers_to(self, viewer: Viewer) -> list[Offer]:
        rows = (row for row in self.rows if viewer.pk not in row.kept_apart)
        return [Offer(row, _way_in(row, viewer)) for row in rows]


def current(filters: LobbyFilterForm | None = None) -> Listing:
    def read() -> Listing:
        return _read(filters.narrow(Table.objects.all()) if filters else Table.objects.all())

    key = f"listing:{get_language()}:{urlencode(filters.chosen() if filters else {})}"
    return cast(Listing, cache.get_or_set(key, read, SECONDS_SHARED))


def _way_in(row: Row, viewer: Viewer) -> str:
    if viewer.pk in row.seated:
        return "return"
    if not row.has_room or viewer.pk in row.shut_out:
        return "watch" if row.spectators else "none"
    if not row.stake:
        return "sit"
    if not viewer.is_authenticated or viewer.is_guest:
        return "sign-up"
    return "sit" if row.stake <= viewer.wallet.balance else "too-dear"


def _read(among: TableQuerySet) -> Listing:
    tables: list[Table] = []
    for status, most in TABLES_LISTED.items():
        # By key alone, PostgreSQL would walk back through every closed table.
        tables += among.public(status).order_by("-waiting_since", "-pk")[:most]
    total = len(tables)
    if total >= min(TABLES_LISTED.values()):
        total = among.filter(kind=Kind.PUBLIC, status__in=TABLES_LISTED).count()

    seats: dict[int, list[Seat]] = defaultdict(list)
    queues: dict[tuple[str, int], list[Seat]] = defaultdict(list)
    for seat in (taken := _seats_at(tables)):
        if not seat.awaited_stake:
            seats[seat.table_id].append(seat)
        elif seat.is_present:
            queues[seat.mode, seat.awaited_stake].append(seat)
    apart = _blocks_around(taken)
    shut_out = _shut_out(tables)

    rows = [
        replace(
            _row(table.code, table, seats[table.pk], apart),
            shut_out=frozenset(shut_out[table.pk]),
            is_playing=table.status == Status.PLAYING,
            has_room=bool(table.seats_on_offer(seats[table.pk])),
            spectators=table.spectators,
            url=table.get_absolute_url(),
            join_url=reverse("join", args=[table.code]),
        )
        for table in tables
    ]
    rows += [
        _row(f"{mode}-{stake}", Table(mode=mode, stake=stake), waiting, apart)
        for (mode, stake), waiting in queues.items()
    ]
    return Listing(rows, total - len(tables), Member.objects.online().count())


def _row(key: str, table: Table, seats: Sequence[Seat], apart: dict[int, set[int]]) -> Row:
    present = people_in(seat for seat in seats if seat.is_present)
    # Among all tables, one whose people have stepped away still goes by their names.
    people = present or people_in(seats)
    shown = {
        "table": table,
        "people": people,
        "names": names_of(people),
        "no_bots": all(seat.member_id for seat in seats),
        "no_length": table.stake and table.length == DEFAULT_LENGTH,  # A phone's row is full.
    }
    seated = frozenset(seat.member_id for seat in seats if seat.member_id)
    return Row(
        key,
        render_to_string("tables/lobby/summary.html", shown),
        table.mode,
        table.stake,
        present=len(present),
        seated=seated,
        kept_apart=frozenset(other for member in seated for other in apart[member]),
    )


def _seats_at(tables: Collection[Table]) -> list[Any]:
    """Also those of members who play solo until a table for gold can be filled."""
    shown = ("username", "avatar", "hides_online", "is_bot_account")
    return list(
        Seat.objects.filter(Q(table__in=tables) | Q(table__awaited_stake__isnull=False))
        .annotate(mode=F("table__mode"), awaited_stake=F("table__awaited_stake"))
        .select_related("member")
        .only("table", "position", "seen_at", *(f"member__{name}" for name in shown))
        .order_by("pk")
    )


def _blocks_around(seats: Collection[Seat]) -> dict[int, set[int]]:
    """By member: those whom they block, and those who block them."""
    members = [seat.member_id for seat in seats if seat.member_id]
    blocks = Block.objects.filter(Q(member__in=members) | Q(other__in=members))
    apart: dict[int, set[int]] = defaultdict(set)
    for one, other in blocks.filter(kind=Block.Kind.BLOCK).values_list("member", "other"):
        apart[one].add(other)
        apart[other].add(one)
    return apart


def _shut_out(tables: Collection[Table]) -> dict[int, set[int]]:
    """By table: those whom its host removed, and those who have played in its running match."""
    barred = Table.barred.through.objects.filter(table__in=tables).values_list("table", "member")
    running = [table.match_id for table in tables if table.status == Status.PLAYING]
    played = Player.objects.filter(match__in=running).values_list("match__table", "member")
    shut_out: dict[int, set[int]] = defaultdict(set)
    for table_id, member_id in barred.union(played):
        shut_out[table_id].add(member_id)
    return shut_out
