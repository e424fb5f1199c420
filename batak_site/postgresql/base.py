"""Django's PostgreSQL backend, with timeouts and prepared statements, and quick to recover.

Behind a pooler, each transaction may get another session, so nothing there relies on one.
"""

from typing import Any
from weakref import WeakKeyDictionary

import pgtrigger
import psycopg
from django.db.backends.postgresql import base, operations
from psycopg import OperationalError

# A process that stalls loses its locks before those who wait for them give up.
TIMEOUTS = {"idle_in_transaction_session_timeout": "10s", "lock_timeout": "15s"}
_PROBES = 10

_is_through_pooler: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's log of queries. A cursor does not keep the text of a prepared one."""
        return super().last_executed_query(cursor, sql, params) or sql

    def execute_sql_flush(self, sql_list: Any) -> None:
        """`flush` and `import_sqlite` empty every table together, the append-only ones too."""
        with pgtrigger.ignore():
            super().execute_sql_flush(sql_list)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: Any) -> Any:
        """In place of CONN_HEALTH_CHECKS, under which the pool sleeps between dead connections,
        twice as long each time. After a restart they are all dead, so all are replaced at once.
        """
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:  # type: ignore[attr-defined]
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.putconn(connection)
                pool.check()
                connection = super().get_new_connection(conn_params)
            if connection not in _is_through_pooler:
                try:
                    self._set_up(connection)
                except OperationalError:
                    pool.putconn(connection)
                    raise
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and _is_through_pooler.get(self.connection):
            with self.wrap_database_errors:
                self._set_timeouts(self.connection, "LOCAL")

    def chunked_cursor(self) -> Any:
        self.ensure_connection()
        return (
            self.cursor() if _is_through_pooler.get(self.connection) else super().chunked_cursor()
        )

    def prepared_cursor(self) -> Any:
        """Django's own cursors send the values within the text, so each is planned anew."""
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor = base.ServerBindingCursor(self.connection)  # type: ignore[attr-defined]
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)

    def _set_up(self, connection: Any) -> None:
        self._set_timeouts(connection, "SESSION")
        _is_through_pooler[connection] = _has_pooler(connection)
        if _is_through_pooler[connection]:
            connection.prepare_threshold = None

    def _set_timeouts(self, connection: Any, scope: str) -> None:
        """Not in the startup parameter `options`, which PgBouncer refuses. What is there stands."""
        chosen = self.settings_dict["OPTIONS"].get("options", "")
        ours = [f"SET {scope} {k} = '{v}'" for k, v in TIMEOUTS.items() if k not in chosen]
        connection.execute("; ".join(ours))


def _has_pooler(connection: psycopg.Connection[Any]) -> bool:
    """A pooler, such as PgBouncer, makes up the process number that it announces."""
    return _session(connection) != connection.info.backend_pid


def pooler_shares_sessions(parameters: dict[str, Any]) -> bool:
    """As in transaction mode: two clients then meet in one session, or one moves to another."""
    with psycopg.connect(**parameters, autocommit=True) as one:
        if not _has_pooler(one):
            return False
        with psycopg.connect(**parameters, autocommit=True) as other:
            seen = {(_session(one), _session(other)) for _ in range(_PROBES)}
    return len(seen) > 1 or any(ours == theirs for ours, theirs in seen)


def _session(connection: psycopg.Connection[Any]) -> int:
    [(process,)] = connection.execute("SELECT pg_backend_pid()")
    return int(process)
