from argparse import ArgumentParser
from typing import Any

import msgspec
from django.conf import settings
from django.core.management.base import BaseCommand

from game import bots
from game.engine.games import MODES
from game.management.bot_command import positive
from game.skill import scale
from tests.bench.skill import fitting


class Command(BaseCommand):
    help = "Measure where the three bots stand in each mode, and write game/skill/fits.json."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=positive, default=48, help="in each mode")

    def handle(self, *args: Any, matches: int, **options: Any) -> None:
        bots.warm_up(settings.CACHE_DIR)
        fits = {mode: fitting.fit(game, matches) for mode, game in MODES.items()}
        scale.FITTED.write_bytes(msgspec.json.format(msgspec.json.encode(fits)) + b"\n")
        self.stdout.write(scale.FITTED.read_text())
