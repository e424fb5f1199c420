"""Django's PostgreSQL backend, quick to recover when the server restarts."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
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
