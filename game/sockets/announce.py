"""Tells sockets of a change. A failure here fails nothing: the heartbeat resyncs them."""

from collections.abc import Callable, Collection, Mapping, Sequence

import msgspec
from django.db import transaction

from accounts.models import Member
from game import outages
from game.chat.models import ChatLine
from game.matches.coach.why import Why
from game.matches.models import Match
from game.matches.sql import Change
from game.sockets import updates
from game.sockets.broadcast import Event, get_broadcast
from game.sockets.updates import Update
from game.sockets.updates.chat import event_lines, new_lines
from game.sockets.updates.match import MatchUpdate, hint_update
from game.tables.models import Table

GroupMessage = tuple[str, Event]  # a group, and its event


def table_changed(table: Table) -> None:
    _tell_table(table, lambda: updates.snapshot(table.code))


def tables_changed(codes: Collection[str]) -> None:
    def messages() -> list[GroupMessage]:
        return [_to_table(code, each) for code, each in updates.snapshots(codes).items() if each]

    _after_commit(messages)


def matches_changed(changes: Sequence[Change], line_ids: Mapping[int, Sequence[int]]) -> None:
    def message(change: Change) -> GroupMessage:
        match = change.match
        chat = event_lines(change.events, line_ids[match.pk]) if change.events else None
        update = Update(match=MatchUpdate.of(match, match.table), chat=chat)
        return _to_table(match.table.code, update)

    _after_commit(lambda: list(map(message, changes)))


def chat_changed(table: Table, lines: Sequence[ChatLine], deleted: Sequence[int] = ()) -> None:
    _tell_table(table, lambda: Update(chat=new_lines(lines, deleted)))


def speakers_changed(table: Table) -> None:
    """Each socket there fetches the chat again, as it does when its own member has changed."""
    _after_commit(lambda: [(updates.table_group(table.code), {"type": "member.changed"})])


def hint_given(match: Match, seat: int, why: Why | None) -> None:
    """`why` is None while the expert is not ready."""
    _tell_table(match.table, lambda: Update(hint=hint_update(match, seat, why)))


def member_changed(member: Member) -> None:
    """Their sockets look again at their login, their sanctions and whom they hear."""
    _tell_members([member.pk], "member.changed")


def alerts_changed(*member_ids: int) -> None:
    """Their table's page fetches what calls them now. Other pages watch the inbox."""
    _tell_members(member_ids, "member.alerted")


def seated(member_ids: Collection[int], table: Table) -> None:
    """A page that waits for this goes straight to the table."""
    addresses = {"table": table.get_absolute_url(), "competition": table.competition_url}
    _tell_members(member_ids, "member.seated", **addresses)


def _tell_members(member_ids: Collection[int], kind: str, **details: str) -> None:
    event = {"type": kind, **details}
    _after_commit(lambda: [(updates.member_group(key), event) for key in member_ids])


def _tell_table(table: Table, build: Callable[[], Update]) -> None:
    _after_commit(lambda: [_to_table(table.code, build())], table.pk)


def _to_table(code: str, update: Update) -> GroupMessage:
    event = {"type": "table.update", "update": msgspec.msgpack.encode(update)}
    return updates.table_group(code), event


def _after_commit(messages: Callable[[], list[GroupMessage]], table_id: int | None = None) -> None:
    def publish() -> None:
        with outages.dispensable(table_id, "An announcement"):
            if told := messages():
                get_broadcast().publish(told)

    transaction.on_commit(publish)
