"""Runs one action in the middle of another, at a lock of the test's choosing, on PostgreSQL."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from django.db import connection, transaction

from game.refusals import RefusedError

_LOCKING = re.compile(
    r'(?:^\s*|AS \(\s*)(?:UPDATE|DELETE FROM) "?(\w+)|FROM "(\w+)".* FOR (?:NO KEY )?UPDATE'
)
_HOLDS_ANYONE_UP = """
    SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))
"""


@contextmanager
def after_each_lock(then):
    """`then` is given the database table in which this thread has just locked rows."""

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if found := _LOCKING.search(sql):
            then(found[1] or found[2])
        return result

    with connection.execute_wrapper(watch):
        yield


def locks_taken(action):
    taken = []
    with after_each_lock(taken.append):
        action()
    return taken


def interleave(first, locks, second):
    """Once `first` has taken that many locks, `second` runs until it ends or has to wait."""
    taken, started = [], []

    def run_second():
        try:
            with suppress(RefusedError):
                second()
        finally:
            connection.close()

    def let_second_in(table):
        taken.append(table)
        if len(taken) == locks:
            started.append(thread.submit(run_second))
            while wait(started, timeout=0.005).not_done:
                if connection.connection.execute(_HOLDS_ANYONE_UP).fetchone():
                    break

    with ThreadPoolExecutor(1) as thread, after_each_lock(let_second_in), suppress(RefusedError):
        first()
    started[0].result()


class SavedDatabase:
    """Puts every row back far faster than they could be made again."""

    def __init__(self):
        self.tables = connection.introspection.django_table_names(only_existing=True)
        self._for_each_table(
            "DROP TABLE IF EXISTS saved_{0}; CREATE TEMP TABLE saved_{0} AS TABLE {0}", "; "
        )
        self.restore()

    @transaction.atomic
    def restore(self):
        connection.cursor().execute("SET LOCAL session_replication_role = replica")  # no triggers
        self._for_each_table("DELETE FROM {0}; INSERT INTO {0} TABLE saved_{0}", "; ")

    def rows_touched(self):
        """Changed or locked since it was restored. A lock leaves its mark in `xmax`."""
        touched = """(
            SELECT '{0}', saved::text FROM saved_{0} saved
            EXCEPT SELECT '{0}', live::text FROM {0} live WHERE xmax::text = '0'
        )"""
        return set(self._for_each_table(touched, " UNION ALL ").fetchall())

    def _for_each_table(self, sql, joint):
        return connection.cursor().execute(joint.join(map(sql.format, self.tables)))
