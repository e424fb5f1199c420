"""Honest members and cheats on a scratch site, in each game. The seed fixes every figure."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction

from game import bots
from game.engine.games import MODES
from tests.bench.farming import cheats, honest, ratings
from tests.bench.measuring import scratch_database

SEED = 20
GAMES = ("ihaleli", "ihaleli-partners", "gommeli", "kozmaca")


def run() -> dict[str, Any]:
    bots.warm_up(settings.CACHE_DIR)
    with scratch_database():
        return {
            "ratings": {mode: _on_new_site(ratings.run, mode) for mode in GAMES},
            "cheats": {mode: _on_new_site(cheats.run, mode) for mode in MODES},
            "honest": {mode: _on_new_site(honest.run, mode) for mode in GAMES},
        }


@transaction.atomic
def _on_new_site(simulate: Callable[[str, Random], dict[str, Any]], mode: str) -> dict[str, Any]:
    started = time.process_time()
    figures = simulate(mode, Random(f"{SEED} {mode}"))
    transaction.set_rollback(True)
    return figures | {"cpu_seconds": round(time.process_time() - started)}
