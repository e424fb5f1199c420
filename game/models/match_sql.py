"""The read and the write of every move, in SQL.

The ORM takes longer to build these statements than the database takes to run them, and on a busy
site they are nearly all that it runs. docs/performance.md has the figures.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from game.engine.live.transitions import MadeMove
from game.models.matches import Match
from game.models.tables import Table

# Each in the order of its model's fields, as `from_db` needs them.
_FIELDS = ("id", "code", "table_id", "state_json", "version", "due_at", "alarm_at", "cancelled_at")
_TABLE_FIELDS = ("id", "code", "spectators")
_READ = f"""
    SELECT m.{", m.".join(_FIELDS)}, t.code, t.spectators
    FROM game_match m JOIN game_table t ON t.id = m.table_id WHERE m.id = %s
"""
_AS_READ = "id = %s AND version = %s AND due_at = %s AND (alarm_at = %s OR alarm_at IS NULL AND %s)"
_SWAP_ALARM = f"UPDATE game_match SET alarm_at = %s WHERE {_AS_READ}"
_SWAP = f"""
    UPDATE game_match
    SET state_json = %s, version = %s, due_at = %s, alarm_at = %s, finished_at = %s WHERE {_AS_READ}
"""
_LOG = "INSERT INTO game_move (match_id, deal_index, seat, text, source, made_at)"
_SWAP_AND_LOG = f"""
    WITH saved AS ({_SWAP} RETURNING id) {_LOG} SELECT id, %s, %s, %s, %s, %s FROM saved
"""


class AsRead(NamedTuple):
    version: int
    due_at: datetime | None  # After a failover that lost moves, a version could come round again.
    alarm_at: datetime | None

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.version, match.due_at, match.alarm_at)


class MatchRow(NamedTuple):
    """As much of a match and its table as a move needs. Other fields load when they are used."""

    id: int
    code: str
    table_id: int
    state_json: str
    version: int
    due_at: datetime | None
    alarm_at: datetime | None
    cancelled_at: datetime | None
    table_code: str
    spectators: bool

    @classmethod
    def of(cls, match: Match, table: Table) -> Self:
        return cls._make(
            [*(getattr(match, name) for name in _FIELDS), table.code, table.spectators]
        )

    def as_match(self) -> Match:
        match = Match.from_db(DEFAULT_DB_ALIAS, _FIELDS, self[: len(_FIELDS)])
        table = (self.table_id, self.table_code, bool(self.spectators))
        match.table = Table.from_db(DEFAULT_DB_ALIAS, _TABLE_FIELDS, table)
        return match


def read_match(match_id: int) -> Match:
    with _cursor() as cursor:
        cursor.execute(_READ, [match_id])
        row = cursor.fetchone()
    if row is None:
        raise Match.DoesNotExist(match_id)
    return MatchRow._make(map(_from_database, row)).as_match()


def write_match(match: Match, as_read: AsRead, moves: Sequence[MadeMove], now: datetime) -> bool:
    """Saves the match and logs its moves. False, with nothing written, if the row has changed."""
    with _cursor() as cursor:
        time = cursor.db.ops.adapt_datetimefield_value
        times = map(time, (match.due_at, match.alarm_at, match.finished_at))
        swap = [match.state_json, match.version, *times, *_unchanged(cursor, match, as_read)]
        log = [[m.deal_index, m.seat, str(m.move), m.source.value, time(now)] for m in moves]
        if len(log) == 1 and cursor.db.vendor == "postgresql":  # One round trip, and not four.
            cursor.execute(_SWAP_AND_LOG, swap + log[0])
            return bool(cursor.rowcount)
        with transaction.atomic(savepoint=False):
            cursor.execute(_SWAP, swap)
            if (swapped := bool(cursor.rowcount)) and log:
                rows = [[match.pk, *row] for row in log]
                cursor.executemany(f"{_LOG} VALUES (%s, %s, %s, %s, %s, %s)", rows)
        return swapped


def write_alarm(match: Match, as_read: AsRead) -> bool:
    """Saves `alarm_at` alone, on the same terms."""
    with _cursor() as cursor:
        alarm_at = cursor.db.ops.adapt_datetimefield_value(match.alarm_at)
        cursor.execute(_SWAP_ALARM, [alarm_at, *_unchanged(cursor, match, as_read)])
        return bool(cursor.rowcount)


def _unchanged(cursor: Any, match: Match, as_read: AsRead) -> list[object]:
    time = cursor.db.ops.adapt_datetimefield_value
    due_at, alarm_at = time(as_read.due_at), time(as_read.alarm_at)
    return [match.pk, as_read.version, due_at, alarm_at, alarm_at is None]


def _cursor() -> Any:
    database: Any = connections[DEFAULT_DB_ALIAS]
    return database.prepared_cursor() if database.vendor == "postgresql" else database.cursor()


def _from_database(value: Any) -> Any:
    """SQLite's times come without their zone."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
