"""The `chat` frame, and the history that a socket is told when it joins."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.db.models import F, OuterRef, QuerySet, Subquery, Window, prefetch_related_objects
from django.db.models.functions import RowNumber
from msgspec import Struct
from msgspec.structs import replace

from accounts import compiled
from accounts.models import Block, Sanction, SiteSettings
from accounts.models.sanctions import sanctions_in_force
from game.chat.models import ChatLine, name_seats, put_into_words
from game.engine.live.events import Event
from game.sockets.replies import encode_frame
from game.tables.models import Seat, Table

LINES_IN_HISTORY = 60


# The `chat` frame. Each socket puts its lines into its own member's language.


class LineView(Struct):
    id: int
    kind: str
    name: str | None  # None for the table's own line
    seat: int | None
    text: str
    aside: bool
    own: bool


class ChatFrame(Struct, tag="chat"):
    lines: list[LineView]
    deleted: list[int]
    whole: bool  # The lines replace all that came before.
    blocks: dict[str, str] | None  # with a whole history: whom the member does not hear


class Line(Struct):
    id: int
    kind: str
    text: str
    detail: str
    member_id: int | None
    name: str | None
    seat: int | None
    aside: bool

    def view_for(self, member_id: int) -> LineView:
        text = put_into_words(self.kind, self.text, self.detail, self.name, self.seat)
        speaker, own = self.name if self.member_id else None, self.member_id == member_id
        return LineView(self.id, self.kind, speaker, self.seat, text, self.aside, own)


class ChatUpdate(Struct):
    lines: list[Line]
    newest: int  # the table's latest line, whoever hears it
    unheard_by: set[int] = set()
    deleted: list[int] = []
    blocks: dict[str, str] | None = None

    @property
    def whole(self) -> bool:
        return self.blocks is not None

    def named(self, names: Sequence[str | None]) -> Self:
        """For a match's own lines, with its players' names by seat."""
        lines = [e if e.seat is None else replace(e, name=names[e.seat]) for e in self.lines]
        return replace(self, lines=lines)

    def frame_for(self, member_id: int) -> str | None:
        lines = [] if member_id in self.unheard_by else self.lines
        if not (lines or self.deleted or self.whole):
            return None
        views = [line.view_for(member_id) for line in lines]
        return encode_frame(ChatFrame(views, self.deleted, self.whole, self.blocks))


def new_lines(lines: Sequence[ChatLine], deleted: Sequence[int] = ()) -> ChatUpdate:
    """For lines that have one speaker, or none, and one audience."""
    first, unheard_by = lines[0], set[int]()
    if first.member_id:
        unheard_by.update(key for (key,) in _not_hearing(first.member_id))
    if first.aside:
        seated = Seat.objects.of_members().filter(table=first.table_id)
        unheard_by.update(seated.values_list("member", flat=True))
    return ChatUpdate(packed(lines), lines[-1].pk, unheard_by, list(deleted))


@compiled.rows
def _not_hearing(member_id: int) -> QuerySet[Block, Any]:
    return Block.objects.filter(other=member_id).values_list("member")


def event_lines(events: Sequence[Event], line_ids: Sequence[int]) -> ChatUpdate:
    """Without names, which each socket already has: see `named`."""
    lines = [
        Line(pk, ChatLine.Kind.EVENT.value, happening.value, detail, None, None, seat, aside=False)
        for pk, (happening, seat, detail) in zip(line_ids, events, strict=True)
    ]
    return ChatUpdate(lines, line_ids[-1])


def packed(lines: Sequence[ChatLine]) -> list[Line]:
    name_seats(lines)
    return [
        Line(
            id=line.pk,
            kind=str(line.kind),
            text=str(line.text),
            detail=line.detail,
            member_id=line.member_id,
            name=line.member.username if line.member else line.seat_name,
            seat=line.seat,
            aside=line.aside,
        )
        for line in lines
    ]


# What a socket is told when it joins: the chat so far, and what staff have to tell its member.
# After a restart thousands ask at once, so all of them are answered with the same few queries.


class Listener(NamedTuple):
    table_id: int
    member_id: int


class SiteStatus(NamedTuple):
    """From the operator, to everyone."""

    announcements: dict[str, str]  # by language
    paused: bool


class History(NamedTuple):
    chat: ChatUpdate
    sanctions: list[Sanction]
    site_status: SiteStatus


def site_status() -> SiteStatus:
    site = SiteSettings.cached()
    announcements = {code: site.announcement_in(code) for code, _ in settings.LANGUAGES}
    return SiteStatus(announcements, paused=site.paused_at is not None)


def histories(listeners: Collection[Listener]) -> dict[Listener, History]:
    table_ids, member_ids = map(set, zip(*listeners, strict=True))
    # Before the lines, so that the newest is never ahead of them.
    facts = {pk: rest for pk, *rest in _newest_and_spectators(table_ids)}
    said = _latest_lines(table_ids)
    seats, barred = set(_seats_of(member_ids)), set(_barred_from(table_ids))
    blocks, sanctions = _blocks_by(member_ids), sanctions_in_force(member_ids)
    status = site_status()

    def history(table_id: int, member_id: int) -> History:
        (newest, spectators), seated = facts[table_id], (table_id, member_id) in seats
        unheard = {block.other_id: block for block in blocks if block.member_id == member_id}
        may_watch = spectators and (table_id, member_id) not in barred
        heard = [
            line
            for line in said[table_id]
            if line.member_id not in unheard and (not line.aside if seated else may_watch)
        ]
        kinds = {block.name: block.kind for block in unheard.values()}
        chat = ChatUpdate(heard[-LINES_IN_HISTORY:], newest or 0, blocks=kinds)
        return History(chat, [each for each in sanctions if each.member_id == member_id], status)

    return {listener: history(*listener) for listener in listeners}


def _latest_lines(table_ids: Collection[int]) -> dict[int, list[Line]]:
    lines = _recent_lines(table_ids)
    prefetch_related_objects([line for line in lines if line.member_id], "member")
    by_table = defaultdict(list)
    for stored, line in zip(lines, packed(lines), strict=True):
        by_table[stored.table_id].append(line)
    return by_table


@compiled.objects
def _recent_lines(table_ids: Collection[int]) -> QuerySet[ChatLine]:
    """The spectators' are counted apart, or they could crowd out all that the players hear."""
    recency = Window(RowNumber(), partition_by=(F("table"), F("aside")), order_by="-pk")
    said = ChatLine.objects.filter(table__among=table_ids, deleted=False).alias(recency=recency)
    recent = said.filter(recency__lte=LINES_IN_HISTORY).values("pk")
    return ChatLine.objects.filter(pk__in=recent).order_by("pk")


@compiled.rows
def _newest_and_spectators(table_ids: Collection[int]) -> QuerySet[Table, Any]:
    newest = ChatLine.objects.filter(table=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    return Table.objects.filter(pk__among=table_ids).values_list(
        "pk", Subquery(newest), "spectators"
    )


@compiled.rows
def _seats_of(member_ids: Collection[int]) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(member__among=member_ids).values_list("table", "member")


@compiled.rows
def _barred_from(table_ids: Collection[int]) -> QuerySet[Any, Any]:
    return Table.barred.through.objects.filter(table__among=table_ids).values_list(
        "table", "member"
    )


@compiled.objects
def _blocks_by(member_ids: Collection[int]) -> QuerySet[Any]:
    return Block.objects.filter(member__among=member_ids).annotate(name=F("other__username"))
