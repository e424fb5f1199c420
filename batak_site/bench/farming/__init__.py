"""Honest members and cheats on a scratch site, in each game. The seed fixes every figure."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction

from batak_site.bench.farming import detection, ratings
from batak_site.bench.measuring import scratch_database
from game import bots

GAMES = ("ihaleli", "ihaleli-partners", "gommeli", "kozmaca")
SEED = 20


def run() -> dict[str, Any]:
    bots.warm_up(settings.CACHE_DIR)
    with scratch_database():
        return {
            part.__name__.rpartition(".")[2]: {mode: _on_new_site(part.run, mode) for mode in GAMES}
            for part in (ratings, detection)
        }


@transaction.atomic
def _on_new_site(simulate: Callable[[str, Random], dict[str, Any]], mode: str) -> dict[str, Any]:
    started = time.process_time()
    figures = simulate(mode, Random(f"{SEED} {mode}"))
    transaction.set_rollback(True)
    return figures | {"cpu_seconds": round(time.process_time() - started)}
