"""The read and the write of every move, in SQL.

The ORM takes longer to build these statements than the database takes to run them, and on a busy
site they are nearly all that it runs. docs/performance.md has the figures.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import connection, transaction

from game.engine.live.transitions import MadeMove
from game.models.matches import Match
from game.models.tables import Table

_READ = """
    SELECT m.id, m.code, m.table_id, m.state_json, m.version, m.due_at, m.alarm_at, m.cancelled_at,
        t.code AS table_code, t.spectators
    FROM game_match m JOIN game_table t ON t.id = m.table_id WHERE m.id = %s
"""
_SWAP = """
    UPDATE game_match
    SET state_json = %s, version = %s, due_at = %s, alarm_at = %s, finished_at = %s
    WHERE id = %s AND version = %s AND (alarm_at = %s OR alarm_at IS NULL AND %s)
"""
_LOG = "INSERT INTO game_move (match_id, deal_index, seat, text, source, made_at)"
_SWAP_AND_LOG = f"""
    WITH saved AS ({_SWAP} RETURNING id) {_LOG} SELECT id, %s, %s, %s, %s, %s FROM saved
"""


class AsRead(NamedTuple):
    version: int
    alarm_at: datetime | None


def read_match(match_id: int) -> Match:
    """With as much of its table as an announcement needs. Other fields load when they are used."""
    for match in Match.objects.raw(_READ, [match_id]):
        joined = vars(match)
        values = [match.table_id, joined.pop("table_code"), bool(joined.pop("spectators"))]
        match.table = Table.from_db(connection.alias, ["id", "code", "spectators"], values)
        return match
    raise Match.DoesNotExist(match_id)


def write_match(match: Match, as_read: AsRead, moves: Sequence[MadeMove], now: datetime) -> bool:
    """Saves the match and logs its moves. False, with nothing written, if the row has changed."""
    time = connection.ops.adapt_datetimefield_value
    swap = [
        *(match.state_json, match.version),
        *map(time, (match.due_at, match.alarm_at, match.finished_at)),
        *(match.pk, as_read.version, time(as_read.alarm_at), as_read.alarm_at is None),
    ]
    log = [[index, seat, str(move), source.value, time(now)] for index, seat, move, source in moves]
    with connection.cursor() as cursor:
        if len(log) == 1 and connection.vendor == "postgresql":  # One round trip, and not four.
            cursor.execute(_SWAP_AND_LOG, swap + log[0])
            return bool(cursor.rowcount)
        with transaction.atomic(savepoint=False):
            cursor.execute(_SWAP, swap)
            if (swapped := bool(cursor.rowcount)) and log:
                rows = [[match.pk, *row] for row in log]
                cursor.executemany(f"{_LOG} VALUES (%s, %s, %s, %s, %s, %s)", rows)
        return swapped
