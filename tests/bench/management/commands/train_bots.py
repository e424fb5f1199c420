import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from game.management.bot_command import bad_input, positive


class Command(BaseCommand):
    help = "Make the expert's networks. Run it again to go on from where it was stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="NAME", help="as gommeli; default: all")
        parser.add_argument("--deals", type=positive, help="for each; default: as was shipped")
        parser.add_argument(
            "--anew", action="store_true", help="start from nothing, and imitate medium first"
        )
        parser.add_argument(
            "--into", type=Path, metavar="FOLDER", help="default: where the expert reads them from"
        )
        parser.add_argument("--cores", type=positive, default=os.cpu_count())

    def handle(self, *args: Any, **options: Any) -> None:
        from game.bots.expert import weights
        from tests.bench.training.recipe import DEALS, Course

        courses = {
            Path(weights.file_name(game)).stem: Course(game, options["deals"] or n, options["anew"])
            for game, n in DEALS.items()
        }
        if unknown := set(options["names"]) - set(courses):
            raise bad_input(f"no network is called {min(unknown)}; try {', '.join(courses)}")
        chosen = [courses[name] for name in dict.fromkeys(options["names"] or courses)]
        into, steps = options["into"] or weights.TRAINED, settings.CACHE_DIR / "training"
        # Better to fail now than after the training.
        if not (into.is_dir() and os.access(into, os.W_OK | os.X_OK)):
            raise bad_input(f"there is no folder {into} to write to")
        try:
            steps.mkdir(parents=True, exist_ok=True)
            with ProcessPoolExecutor(min(options["cores"], len(chosen))) as pool:
                for path in pool.map(partial(Course.run, steps_folder=steps, into=into), chosen):
                    self.stdout.write(f"Wrote {path}")
        except OSError as error:
            raise bad_input(error) from None
