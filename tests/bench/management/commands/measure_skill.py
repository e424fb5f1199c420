import json
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from game import bots
from game.arena.contest import load_player
from tests.bench.skill.study import PARTS, Study


class Command(BaseCommand):
    help = "Measure the figure of skill in matches that bots of many styles play, and print JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("parts", nargs="+", choices=PARTS)
        parser.add_argument("--guest", metavar="FILE.py", help="an outside bot, to join the field")
        parser.add_argument(
            "--keep", type=Path, metavar="FOLDER", help="for what was played, to use it again"
        )

    def handle(self, *args: Any, parts: list[str], **options: Any) -> None:
        bots.warm_up(settings.CACHE_DIR)
        guest = options["guest"] and load_player(options["guest"], settings.CACHE_DIR)
        with TemporaryDirectory() as scratch:
            study = Study(options["keep"] or Path(scratch), guest)
            for part in parts:
                self.stdout.write(json.dumps({part: getattr(study, part)()}, indent=2))
