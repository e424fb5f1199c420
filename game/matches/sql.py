"""The read and the write of every move, in SQL.

The ORM takes longer to build these statements than the database takes to run them, and on a busy
site they are nearly all that it runs.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, Self

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from game.chat.models import ChatLine
from game.engine.live.events import Event
from game.engine.live.transitions import MadeMove
from game.matches.models import Match
from game.tables.models import Table

# Each in the order of its model's fields, as `from_db` needs them.
_FIELDS = ("id", "code", "table_id", "state_json", "version", "due_at", "alarm_at", "cancelled_at")
_TABLE_FIELDS = ("code", "stake", "bot_level", "spectators", "deals_id")  # after its key
_READ = f"""
    SELECT m.{", m.".join(_FIELDS)}, t.{", t.".join(_TABLE_FIELDS)}
    FROM game_match m JOIN game_table t ON t.id = m.table_id
"""
_AS_READ = "id = %s AND version = %s AND due_at = %s AND (alarm_at = %s OR alarm_at IS NULL AND %s)"
_SWAP_ALARM = f"UPDATE game_match SET alarm_at = %s WHERE {_AS_READ}"
_SWAP = f"""
    UPDATE game_match
    SET state_json = %s, version = %s, unwatched = %s, due_at = %s, alarm_at = %s, finished_at = %s
    WHERE {_AS_READ}
"""
_LOG = "INSERT INTO game_move (match_id, deal_index, seat, text, source, made_at)"
_SAY = """
    INSERT INTO game_chatline
    (table_id, match_id, text, seat, detail, said_at, kind, unmasked, search_key, aside, deleted)
"""
_AS_AN_EVENT = f"'{ChatLine.Kind.EVENT}', '', '', false, false"
# The same three for any number of matches, in one round trip. `free` may pass over locked rows.
_SWAP_LOG_AND_SAY = f"""
    WITH wanted AS (
        SELECT * FROM jsonb_to_recordset(%(changes)s::jsonb) AS wanted (
            id bigint, state text, version int, due_at timestamptz, alarm_at timestamptz,
            finished_at timestamptz, unwatched bool, read_version int, read_due_at timestamptz,
            read_alarm_at timestamptz, moves jsonb, events jsonb
        )
    ), free AS (
        SELECT id FROM game_match WHERE id = ANY(ARRAY(SELECT id FROM wanted))
        FOR NO KEY UPDATE {{skipping}}
    ), saved AS (
        UPDATE game_match m
        SET state_json = w.state, version = w.version, due_at = w.due_at, alarm_at = w.alarm_at,
            finished_at = w.finished_at, unwatched = w.unwatched
        FROM wanted w
        WHERE m.id = ANY(ARRAY(SELECT id FROM free)) AND m.id = w.id
            AND m.version = w.read_version AND m.due_at = w.read_due_at
            AND m.alarm_at IS NOT DISTINCT FROM w.read_alarm_at
        RETURNING m.id, m.table_id, w.moves, w.events
    ), logged AS (
        {_LOG} SELECT id, (move->>0)::int, (move->>1)::int, move->>2, move->>3, %(now)s
        FROM saved, jsonb_array_elements(moves) AS move
    ), said AS (
        {_SAY} SELECT table_id, id, event->>0, (event->>1)::int, event->>2, %(now)s, {_AS_AN_EVENT}
        FROM saved, jsonb_array_elements(events) AS event
        RETURNING match_id, id
    )
    SELECT id, ARRAY(SELECT id FROM said WHERE match_id = saved.id ORDER BY id) FROM saved
"""
_WAITING, _SKIPPING = (_SWAP_LOG_AND_SAY.format(skipping=how) for how in ("", "SKIP LOCKED"))


class AsRead(NamedTuple):
    version: int
    due_at: datetime | None  # After a failover that lost moves, a version could come round again.
    alarm_at: datetime | None

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.version, match.due_at, match.alarm_at)


class Change(NamedTuple):
    match: Match  # as it is to be
    as_read: AsRead
    moves: Sequence[MadeMove]
    events: Sequence[Event]

    @property
    def log(self) -> list[tuple[int, int, str, str]]:
        return [(m.deal_index, m.seat, str(m.move), m.source.value) for m in self.moves]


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
    stake: int
    bot_level: str
    spectators: bool
    deals_id: int | None

    @classmethod
    def of(cls, match: Match, table: Table) -> Self:
        ours = (getattr(match, name) for name in _FIELDS)
        return cls._make([*ours, *(getattr(table, name) for name in _TABLE_FIELDS)])

    def as_match(self) -> Match:
        match = Match.from_db(DEFAULT_DB_ALIAS, _FIELDS, self[: len(_FIELDS)])
        table = (self.table_id, *self[len(_FIELDS) :])
        match.table = Table.from_db(DEFAULT_DB_ALIAS, ("id", *_TABLE_FIELDS), table)
        match.table.spectators = bool(self.spectators)  # SQLite's is a number.
        return match


def read_match(match_id: int) -> Match:
    for match in read_matches([match_id]):
        return match
    raise Match.DoesNotExist(match_id)


def read_matches(match_ids: Sequence[int]) -> list[Match]:
    with _cursor() as cursor:
        cursor.execute(f"{_READ} WHERE m.id IN ({', '.join(['%s'] * len(match_ids))})", match_ids)
        return [MatchRow._make(map(_from_database, row)).as_match() for row in cursor.fetchall()]


def write_matches(changes: Sequence[Change], now: datetime, *, wait: bool) -> dict[int, list[int]]:
    """Saves each match whose row is still as it was read, with its moves and its chat's lines.

    Gives the keys of those lines, for each match that was saved. Only a single one may `wait` for
    a lock: several could deadlock, and one table would hold up the others.
    """
    with _cursor() as cursor:
        if cursor.db.vendor == "postgresql":
            wanted = msgspec.json.encode(list(map(_as_json, changes))).decode()
            cursor.execute(_WAITING if wait else _SKIPPING, {"changes": wanted, "now": now})
            return dict(cursor.fetchall())
        with transaction.atomic(savepoint=False):
            return {c.match.pk: _log_and_say(cursor, c, now) for c in changes if _swap(cursor, c)}


def write_alarm(match: Match, as_read: AsRead) -> bool:
    """Saves `alarm_at` alone, on the same terms."""
    with _cursor() as cursor:
        alarm_at = cursor.db.ops.adapt_datetimefield_value(match.alarm_at)
        cursor.execute(_SWAP_ALARM, [alarm_at, *_unchanged(cursor, match, as_read)])
        return bool(cursor.rowcount)


def _as_json(change: Change) -> dict[str, object]:
    match, as_read = change.match, change.as_read
    return {
        "id": match.pk,
        "state": match.state_json,
        "version": match.version,
        "due_at": match.due_at,
        "alarm_at": match.alarm_at,
        "finished_at": match.finished_at,
        "unwatched": match.unwatched,
        "read_version": as_read.version,
        "read_due_at": as_read.due_at,
        "read_alarm_at": as_read.alarm_at,
        "moves": change.log,
        "events": change.events,
    }


def _swap(cursor: Any, change: Change) -> bool:
    match, time = change.match, cursor.db.ops.adapt_datetimefield_value
    times = map(time, (match.due_at, match.alarm_at, match.finished_at))
    unchanged = _unchanged(cursor, match, change.as_read)
    cursor.execute(_SWAP, [match.state_json, match.version, match.unwatched, *times, *unchanged])
    return bool(cursor.rowcount)


def _log_and_say(cursor: Any, change: Change, now: datetime) -> list[int]:
    match, at = change.match, cursor.db.ops.adapt_datetimefield_value(now)
    if log := [(match.pk, *move, at) for move in change.log]:
        cursor.executemany(f"{_LOG} VALUES (%s, %s, %s, %s, %s, %s)", log)
    line_ids = []
    for happening, seat, detail in change.events:
        line = (match.table_id, match.pk, happening.value, seat, detail, at)
        cursor.execute(f"{_SAY} VALUES (%s, %s, %s, %s, %s, %s, {_AS_AN_EVENT})", line)
        line_ids.append(cursor.lastrowid)
    return line_ids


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
