"""Tells sockets of a change. A failure here fails nothing: the heartbeat resyncs them."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.db import transaction

from accounts.models import Member
from game import updates
from game.models import ChatLine, Match, Table
from game.monitoring import outages
from game.updates import Update
from game.updates.chat import new_lines
from game.updates.hint import hint_update
from game.updates.match import match_update


def table_changed(table: Table) -> None:
    _tell_table(table, lambda: updates.snapshot(table.code))


def match_changed(match: Match, lines: Sequence[ChatLine]) -> None:
    def build() -> Update:
        chat = new_lines(lines) if lines else None
        return Update(match=match_update(match, match.table), chat=chat)

    _tell_table(match.table, build)


def chat_changed(table: Table, lines: Sequence[ChatLine], deleted: Sequence[int] = ()) -> None:
    _tell_table(table, lambda: Update(chat=new_lines(lines, deleted)))


def hint_given(match: Match, seat: int, moves: list[str], *, for_match: bool = False) -> None:
    _tell_table(match.table, lambda: Update(hint=hint_update(match, seat, moves, for_match)))


def member_changed(member: Member) -> None:
    """Their sockets look again at their login, their sanctions and whom they hear."""
    _after_commit(updates.member_group(member.pk), lambda: {"type": "member.changed"})


def calls_changed(member_id: int) -> None:
    """Their table's page fetches what calls them now. Other pages ask by themselves."""
    _after_commit(updates.member_group(member_id), lambda: {"type": "member.called"})


def _tell_table(table: Table, build: Callable[[], Update]) -> None:
    def event() -> dict[str, Any]:
        return {"type": "table.update", "update": msgspec.msgpack.encode(build())}

    _after_commit(updates.table_group(table.code), event, table.pk)


def _after_commit(
    group: str, event: Callable[[], dict[str, Any]], table_id: int | None = None
) -> None:
    def publish() -> None:
        with outages.dispensable(table_id, "An announcement"):
            layer: Any = get_channel_layer()  # one of the site's own, which can publish
            layer.publish(group, event())

    transaction.on_commit(publish)
