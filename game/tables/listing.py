"""Who waits or plays at the public tables, and who may join them.

It is read and drawn once for all who look. The lobby, the offers of company and the cards of
friends all ask a `Row` who may sit there.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet, Value
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import compiled
from accounts.avatars import avatar_url
from accounts.models import Block, Member
from game.engine.match import DEFAULT_LENGTH
from game.matches.models import Player
from game.tables.forms import LobbyFilterForm
from game.tables.models import Kind, Seat, Status, Table, TableQuerySet

TABLES_LISTED = {Status.WAITING: 20, Status.PLAYING: 10}
SECONDS_SHARED = 1

Viewer = Member | AnonymousUser


class Person(NamedTuple):
    """As those see them who are not at their table. Both are empty for one who hides."""

    name: str
    avatar_url: str


@dataclass(frozen=True)
class Row:
    """A table, or those who practise while they wait for the same game and stake.

    Their `table` is not stored, and quick play is the way there.
    """

    table: Table
    people: list[Person]  # who are present
    away: list[Person]
    seated: set[int]
    has_bots: bool
    has_room: bool
    kept_apart: set[int]  # by a block, from somebody there
    barred: set[int] = field(default_factory=set)
    played: set[int] = field(default_factory=set)  # in its running match

    @property
    def key(self) -> str:
        return self.table.code if self.table.pk else f"{self.table.mode}-{self.table.stake}"

    @property
    def url(self) -> str:
        return self.table.get_absolute_url() if self.table.pk else ""

    @property
    def join_url(self) -> str:
        return reverse("join", args=[self.table.code])

    @property
    def is_playing(self) -> bool:
        return self.table.status == Status.PLAYING

    @property
    def deals_soon(self) -> bool:
        return self.is_playing or self.table.counts_down

    @property
    def shown(self) -> list[Person]:
        """Among all tables, one whose people have stepped away still goes by their names."""
        return self.people or self.away

    @property
    def names(self) -> str:
        return ", ".join(each.name or _("A player") for each in self.shown)

    @property
    def summary(self) -> str:
        table = self.table
        no_length = table.stake and table.length == DEFAULT_LENGTH  # A phone's row is full.
        shown = {"row": self, "table": table, "no_bots": not self.has_bots, "no_length": no_length}
        return render_to_string("tables/lobby/summary.html", shown)

    def has_room_for(self, viewer: Viewer) -> bool:
        return self.has_room and viewer.pk not in self.barred and viewer.pk not in self.played

    def way_in(self, viewer: Viewer) -> str:
        """One of return, sit, sign-up, too-dear, watch and none."""
        if viewer.pk in self.seated:
            return "return"
        if not self.has_room_for(viewer):
            return "watch" if self.table.spectators else "none"
        if not self.table.stake:
            return "sit"
        if not viewer.is_authenticated or viewer.is_guest:
            return "sign-up"
        return "sit" if self.table.stake <= viewer.wallet.balance else "too-dear"


class Offer(NamedTuple):
    row: Row
    way: str


class Listing(NamedTuple):
    rows: list[Row]
    unlisted: int
    online: int

    def tables_for(self, viewer: Viewer) -> list[Offer]:
        return [offer for offer in self._offers_to(viewer) if offer.row.table.pk]

    def people_for(self, viewer: Viewer) -> list[Offer]:
        """Others who are there: first those whom the viewer can join, and then those who wait."""
        offers = (o for o in self._offers_to(viewer) if o.row.people and o.way != "return")
        return sorted(offers, key=lambda o: (o.way != "sit", o.row.is_playing, -len(o.row.people)))

    def _offers_to(self, viewer: Viewer) -> list[Offer]:
        rows = (row for row in self.rows if viewer.pk not in row.kept_apart)
        return [Offer(row, row.way_in(viewer)) for row in rows]


def current(filters: LobbyFilterForm | None = None) -> Listing:
    key = f"tables:{urlencode(filters.chosen()) if filters else 'any'}"
    found: Listing | None = cache.get(key)
    if found is None:
        cache.set(key, found := read(filters), SECONDS_SHARED)
    return found


def read(filters: LobbyFilterForm | None = None) -> Listing:
    among = filters.narrow(Table.objects.all()) if filters else Table.objects.all()
    waiting = list(_waiting(among)) if filters else _any_waiting()
    playing = list(_playing(among)) if filters else _any_playing()
    tables = waiting + sorted(playing, key=lambda each: (each.waiting_since, each.pk), reverse=True)
    total = len(tables)
    if filters and total >= min(TABLES_LISTED.values()):
        total = among.filter(kind=Kind.PUBLIC, status__in=TABLES_LISTED).count()
    [(online,)] = _online()
    return Listing(rows_of(tables, _practising()), total - len(tables), online)


def rows_of(tables: Sequence[Table], practising: Sequence[Table] = ()) -> list[Row]:
    if not (every := {table.pk: table for table in (*tables, *practising)}):
        return []
    seats: dict[int, list[Seat]] = defaultdict(list)
    queues: dict[tuple[str, int], list[Seat]] = defaultdict(list)
    for seat in (taken := _seats_at(every)):
        if not (table := every[seat.table_id]).awaited_stake:
            seats[table.pk].append(seat)
        elif seat.is_present:
            queues[table.mode, table.awaited_stake].append(seat)
    linked: dict[tuple[str, int], set[int]] = defaultdict(set)
    for how, key, member_id in _links(tables, [seat.member_id for seat in taken]):
        linked[how, key].add(member_id)

    def row(table: Table, here: list[Seat]) -> Row:
        seated = {seat.member_id for seat in here if seat.member_id}
        return Row(
            table,
            people=_people(seat for seat in here if seat.is_present),
            away=_people(seat for seat in here if not seat.is_present),
            seated=seated,
            has_bots=len(seated) < len(here),
            has_room=not table.pk or bool(table.seats_on_offer(here)),
            kept_apart={other for member in seated for other in linked["apart", member]},
            barred=linked["barred", table.pk],
            played=linked["played", table.pk],
        )

    return [
        *(row(table, seats[table.pk]) for table in tables),
        *(row(Table(mode=mode, stake=stake), here) for (mode, stake), here in queues.items()),
    ]


def _people(seats: Iterable[Any]) -> list[Person]:
    return [
        Person("", "") if seat.hides else Person(seat.name, avatar_url(seat.avatar))
        for seat in seats
        if seat.is_a_persons
    ]


def _waiting(among: TableQuerySet) -> QuerySet[Table]:
    # By key alone, PostgreSQL would walk back through every closed table.
    newest = among.public(Status.WAITING).order_by("-waiting_since", "-pk")
    return newest[: TABLES_LISTED[Status.WAITING]]


def _playing(among: TableQuerySet) -> QuerySet[Table]:
    """The newest, but first those where a newcomer could take a bot's seat."""
    has_room = Q(Exists(Seat.objects.filter(table=OuterRef("pk"), member=None)), stake=0)
    tables = among.public(Status.PLAYING).alias(has_room=has_room)
    return tables.order_by("-has_room", "-waiting_since", "-pk")[: TABLES_LISTED[Status.PLAYING]]


_any_waiting = compiled.objects(lambda: _waiting(Table.objects.all()))
_any_playing = compiled.objects(lambda: _playing(Table.objects.all()))


@compiled.objects
def _practising() -> QuerySet[Table]:
    """Where members play solo until a table for gold can be filled."""
    attended = Table.objects.filter(pk__in=Seat.objects.present().values("table"))
    return attended.filter(awaited_stake__isnull=False).only("mode", "awaited_stake")


@compiled.rows
def _online() -> QuerySet[Member, Any]:
    return Member.objects.online().values_list(Func("pk", function="COUNT"))


@compiled.objects
def _seats_at(table_ids: Collection[int]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(table__among=table_ids).order_by("pk")
    return seats.only("table", "position", "member", "seen_at").annotate(
        name=F("member__username"),
        avatar=F("member__avatar"),
        hides=F("member__hides_online"),
        is_a_persons=Q(member__is_bot_account=False),
    )


@compiled.rows
def _links(tables: Collection[Table], members: Collection[int | None]) -> QuerySet[Any, Any]:
    """Who is kept apart from each member, and who is barred from each table or has played at it."""
    blocks = Block.objects.filter(kind=Block.Kind.BLOCK)
    barred = Table.barred.through.objects.filter(table__among=tables)
    running = Table.objects.filter(pk__among=tables, status=Status.PLAYING).values("match")
    played = Player.objects.filter(match__in=running)
    return barred.values_list(Value("barred"), "table", "member").union(
        played.values_list(Value("played"), "match__table", "member"),
        blocks.filter(member__among=members).values_list(Value("apart"), "member", "other"),
        blocks.filter(other__among=members).values_list(Value("apart"), "other", "member"),
        all=True,
    )
