"""Tells a table's sockets of a change. A failure here fails nothing: the heartbeat resyncs them."""

from collections.abc import Callable

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from game import updates
from game.models import Match, Table
from game.updates import Update
from game.updates.match import match_update


def table_changed(table: Table) -> None:
    _after_commit(table, lambda: updates.snapshot(table.code))


def match_changed(match: Match) -> None:
    _after_commit(match.table, lambda: Update(None, match_update(match, match.table)))


def _after_commit(table: Table, build: Callable[[], Update]) -> None:
    def publish() -> None:
        layer = get_channel_layer()
        assert layer is not None
        event = {"type": "table.update", "update": msgspec.msgpack.encode(build())}
        async_to_sync(layer.group_send)(updates.group_name(table.code), event)

    transaction.on_commit(publish, robust=True)
