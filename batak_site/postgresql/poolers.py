"""Whether a pooler such as PgBouncer stands before the server, and how it shares sessions."""

from typing import Any

import psycopg

_PROBES = 10


def is_between(connection: psycopg.Connection[Any]) -> bool:
    """A pooler makes up the process number that it announces."""
    return _session(connection) != connection.info.backend_pid


def shares_sessions(parameters: dict[str, Any]) -> bool:
    """As in transaction mode: two clients then meet in one session, or one moves to another."""
    with psycopg.connect(**parameters, autocommit=True) as one:
        if not is_between(one):
            return False
        with psycopg.connect(**parameters, autocommit=True) as other:
            seen = {(_session(one), _session(other)) for _ in range(_PROBES)}
    return len(seen) > 1 or any(ours == theirs for ours, theirs in seen)


def _session(connection: psycopg.Connection[Any]) -> int:
    [(process,)] = connection.execute("SELECT pg_backend_pid()")
    return int(process)
