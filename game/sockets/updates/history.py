"""What a socket is told when it joins: the chat so far, and what staff have to tell its member.

After a restart thousands ask at once, so any number of them are answered with the same few queries.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, Max, Window
from django.db.models.functions import RowNumber

from accounts.models import Block, Sanction, SiteSettings
from game.chat.models import ChatLine
from game.sockets.updates.chat import ChatUpdate, Line, packed
from game.tables.models import Seat, Table

LINES_IN_HISTORY = 60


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
    tables = Table.objects.filter(pk__in=table_ids).annotate(newest=Max("lines"))
    # Before the lines, so that the newest is never ahead of them.
    facts = {pk: rest for pk, *rest in tables.values_list("pk", "newest", "spectators")}
    said = _latest_lines(table_ids)
    seats = set(Seat.objects.filter(member__in=member_ids).values_list("table", "member"))
    removed = Table.barred.through.objects.filter(table__in=table_ids, member__in=member_ids)
    barred = set(removed.values_list("table", "member"))
    blocks = Block.objects.filter(member__in=member_ids).select_related("other")
    sanctions = Sanction.objects.filter(member__in=member_ids).in_force()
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
        kinds = {block.other.username: block.kind for block in unheard.values()}
        chat = ChatUpdate(heard[-LINES_IN_HISTORY:], newest or 0, blocks=kinds)
        return History(chat, [each for each in sanctions if each.member_id == member_id], status)

    return {listener: history(*listener) for listener in listeners}


def _latest_lines(table_ids: Collection[int]) -> dict[int, list[Line]]:
    """The spectators' are counted apart, or they could crowd out all that the players hear."""
    recency = Window(RowNumber(), partition_by=(F("table"), F("aside")), order_by="-pk")
    said = ChatLine.objects.filter(table__in=table_ids, deleted=False).alias(recency=recency)
    lines = list(said.filter(recency__lte=LINES_IN_HISTORY).select_related("member").order_by("pk"))
    by_table = defaultdict(list)
    for stored, line in zip(lines, packed(lines), strict=True):
        by_table[stored.table_id].append(line)
    return by_table
