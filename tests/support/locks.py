"""Runs one action in the middle of another, at a lock of the test's choosing, on PostgreSQL."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from django.db import connection, transaction

from game.wording.refusals import RefusedError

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


def save_database():
    """Gives a function that puts every row back, in a hundredth of the time of making them."""
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"CREATE TEMP TABLE saved_{table} AS TABLE {table}")

    @transaction.atomic
    def restore():
        steps = [f"DELETE FROM {t}; INSERT INTO {t} TABLE saved_{t}" for t in tables]
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL session_replication_role = replica")  # without triggers
            cursor.execute("; ".join(steps))

    return restore
