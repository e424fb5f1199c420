"""Django's PostgreSQL backend, quick to recover from a restart, and with prepared statements."""

from typing import Any

import pgtrigger
from django.db.backends.postgresql import base, operations
from psycopg import OperationalError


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
                return super().get_new_connection(conn_params)
        return connection

    def prepared_cursor(self) -> Any:
        """Django's own cursors send the values within the text, so each is planned anew."""
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor = base.ServerBindingCursor(self.connection)  # type: ignore[attr-defined]
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)
