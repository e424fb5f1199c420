"""The `chat` frame. Each socket puts its lines into its own member's language."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from accounts.models import Block
from game.chat.models import ChatLine, name_seats, put_into_words
from game.engine.live.events import Event
from game.sockets.updates.frames import encode_frame
from game.tables.models import Seat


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
        unheard_by.update(
            Block.objects.filter(other=first.member_id).values_list("member", flat=True)
        )
    if first.aside:
        seated = Seat.objects.of_members().filter(table=first.table_id)
        unheard_by.update(seated.values_list("member", flat=True))
    return ChatUpdate(packed(lines), lines[-1].pk, unheard_by, list(deleted))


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
