"""What members say at a table, whom they hear, and how long it is kept."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import budget, compiled
from accounts import text as texts
from accounts.actions import blocks, members
from accounts.models import Block, Member, Sanction
from accounts.models.sanctions import sanctions_in_force
from accounts.models.words import word_filter
from game import signals
from game.chat.models import MAX_LENGTH, ChatLine
from game.refusals import MutedError, RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import entry, lifecycle
from game.tables.models import Status, Table

MESSAGES_IN_A_BURST = 3
BURST = timedelta(seconds=10)


class ChatReason(TextChoices):
    EMPTY = "empty", _("There is nothing to send.")
    TOO_LONG = "too_long", _("A message has at most %(most)s characters. Shorten it a little.")
    TOO_FAST = "too_fast", _("Not so fast. You can write again in %(seconds)s s.")
    SEATED_ONLY = "seated_only", _("Only those who sit at this table can chat here.")
    PHRASES_ONLY = (
        "phrases_only",
        _(
            "Your hand lies open, so until the deal ends you can send only "
            "emojis and fixed phrases."
        ),
    )
    GUEST_NO_TEXT = (
        "guest_no_text",
        _("Guests chat with emojis and phrases. Sign up to write your own."),
    )


def say(table_id: int, member: Member, typed: str) -> None:
    # A socket's member is as old as the socket, and may have signed up since.
    if member.is_guest and Member.objects.filter(pk=member.pk, is_guest=True).exists():
        raise RefusedError(ChatReason.GUEST_NO_TEXT)
    _post(table_id, member, text_line(tidied(typed)))


def tidied(typed: str) -> str:
    if not (text := texts.tidy(typed)):
        raise RefusedError(ChatReason.EMPTY)
    if len(text) > MAX_LENGTH:
        raise RefusedError(ChatReason.TOO_LONG, most=MAX_LENGTH)
    return text


def text_line(text: str) -> ChatLine:
    masked = word_filter().mask(text)
    line = ChatLine(kind=ChatLine.Kind.TEXT, text=masked, search_key=texts.search_key(text))
    line.unmasked = "" if masked == text else text
    return line


def send_emoji(table_id: int, member: Member, emoji: str) -> None:
    _post(table_id, member, ChatLine(kind=ChatLine.Kind.EMOJI, text=emoji))


def send_phrase(table_id: int, member: Member, phrase: str) -> None:
    _post(table_id, member, ChatLine(kind=ChatLine.Kind.PHRASE, text=phrase))


def require_voice(member: Member) -> None:
    entry.lock_member(member)  # So all their tabs, in every process, share one count.
    for sanction in sanctions_in_force([member]):
        if sanction.kind == Sanction.Kind.MUTE:
            raise MutedError(sanction)


@transaction.atomic
def _post(table_id: int, member: Member, line: ChatLine) -> None:
    require_voice(member)
    [table] = _table(table_id)
    seat = next((each for each in lifecycle.seats_at(table) if each.member_id == member.pk), None)
    if table.status == Status.CLOSED:
        raise RefusedError(TableReason.TABLE_CLOSED)
    if seat is None and (not table.spectators or table.barred.contains(member)):
        raise RefusedError(ChatReason.SEATED_ONLY)
    typed_in_play = line.kind == ChatLine.Kind.TEXT and table.status == Status.PLAYING
    if typed_in_play and seat and table.match and table.match.state.open_seat == seat.position:
        raise RefusedError(ChatReason.PHRASES_ONLY)
    require_a_pause(member)

    line.table, line.match_id = table, table.match_id
    [line.member] = _as_named_now(member.pk)
    line.seat = seat.position if seat else None
    line.aside = seat is None and table.status == Status.PLAYING
    line.said_at = timezone.now()
    line.save()
    if line.unmasked:
        signals.line_masked.send(ChatLine, line=line)
    announce.chat_changed(table, [line])


def require_a_pause(member: Member) -> None:
    now = timezone.now()
    latest = [line.said_at for line in _last_said(member, now)]
    if len(latest) == MESSAGES_IN_A_BURST:
        wait = (min(latest) + BURST - now).total_seconds()
        if wait > 0:
            raise RefusedError(ChatReason.TOO_FAST, seconds=math.ceil(wait))


@compiled.objects
def _table(table_id: int) -> QuerySet[Table]:
    return Table.objects.filter(pk=table_id)


@compiled.objects
def _as_named_now(member_id: int) -> QuerySet[Member]:
    """Their name may be newer than their socket."""
    return Member.objects.filter(pk=member_id)


@compiled.objects
def _last_said(member: Member, now: datetime) -> QuerySet[ChatLine]:
    said = ChatLine.objects.filter(member=member, said_at__lte=now)  # The clock may be set back.
    return said.order_by("-pk").only("said_at")[:MESSAGES_IN_A_BURST]


@transaction.atomic
def set_block(member: Member, name: str, kind: str | None) -> None:
    other = Member.objects.named(name).first()
    if other is None or not blocks.set_block(member, other, kind):
        raise RefusedError(TableReason.NO_SUCH_MEMBER)
    if kind == Block.Kind.BLOCK:
        signals.member_blocked.send(Member, member=member, other=other)
    announce.member_changed(member)


def read_warning(member: Member, sanction_id: int) -> None:
    """It goes from all their tabs."""
    members.read_warning(member, sanction_id)
    announce.member_changed(member)


def purge() -> None:
    """Deletes old lines, except those that a feature still needs."""
    cutoff = timezone.now() - timedelta(days=settings.CHAT_RETENTION_DAYS)
    old = ChatLine.objects.filter(said_at__lt=cutoff)
    for needed in signals.ask(signals.lines_to_keep, ChatLine):
        old = old.exclude(needed)
    budget.delete(old)
