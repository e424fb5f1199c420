"""How long `manage.py serve` takes to answer, with a new data folder and with a used one."""

import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress

from tests.bench.measuring import Figures, summarise
from tests.bench.waiting import free_port

STARTS = 5
GIVE_UP_AFTER = 60


def run() -> dict[str, Figures]:
    first, later = [], []
    for _ in range(STARTS):
        with tempfile.TemporaryDirectory() as data_dir:
            first.append(_millis_until_home_page(data_dir))
            later.append(_millis_until_home_page(data_dir))
    return {"first_start": summarise(first), "later_start": summarise(later)}


def _millis_until_home_page(data_dir: str) -> float:
    port = free_port()
    env = {**os.environ, "BATAK_DATA_DIR": data_dir, "DATABASE_URL": "", "REDIS_URL": ""}
    command = [sys.executable, sys.argv[0], "serve", "--port", str(port)]
    started = time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            while time.perf_counter() - started < GIVE_UP_AFTER:
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/"):
                    return (time.perf_counter() - started) * 1000
                time.sleep(0.02)
        finally:
            server.terminate()
    raise TimeoutError(f"The site did not answer within {GIVE_UP_AFTER} s.")
