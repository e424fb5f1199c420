"""What the benchmarks share: timing, a database that lasts for one run, and requests to it."""

import os
import statistics
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client, override_settings

from accounts.models import Member

REQUESTS = 200

Figures = dict[str, float]


def measure(runs: Iterable[Callable[[], object]]) -> Figures:
    millis = []
    for run in runs:
        started = time.perf_counter()
        run()
        millis.append((time.perf_counter() - started) * 1000)
    return summarise(millis)


def summarise(millis: list[float]) -> Figures:
    return {
        "runs": len(millis),
        "median_ms": round(statistics.median(millis), 2),
        "p99_ms": round(statistics.quantiles(millis, n=100, method="inclusive")[-1], 2),
        "max_ms": round(max(millis), 2),
    }


@contextmanager
def scratch_database() -> Iterator[dict[str, str]]:
    """Gives the environment in which another process would use it too."""
    original = connection.settings_dict["NAME"]
    with tempfile.TemporaryDirectory() as directory:
        env = {**os.environ, "BATAK_DATA_DIR": directory}
        if connection.vendor == "sqlite":
            name = str(Path(directory, Path(original).name))
        else:
            name = f"batak_bench_{uuid.uuid4().hex}"
            env["DATABASE_URL"] = urlsplit(env["DATABASE_URL"])._replace(path=name).geturl()
        connection.settings_dict["TEST"]["NAME"] = name
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            with override_settings(STATIC_ROOT=tempfile.mkdtemp(dir=directory)):  # None is fetched.
                yield env
        finally:
            connection.creation.destroy_test_db(original, verbosity=0)


def settle_database() -> None:
    """As a database in use would be, and one that was just filled is not."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "sqlite" else "VACUUM ANALYZE")


def client_of(member: Member) -> Client:
    client = Client(headers={"host": settings.ALLOWED_HOSTS[0].strip(".*") or "localhost"})
    client.force_login(member)
    return client


def measure_page(client: Client, path: str, requests: int = REQUESTS) -> Figures:
    def get(path: str) -> None:
        if (status := client.get(path).status_code) != 200:
            raise RuntimeError(f"{path} answered {status}.")

    get(path)  # Templates are compiled once in a process.
    return measure([partial(get, path)] * requests)
