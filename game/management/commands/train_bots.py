from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from game.engine.games import Game
from game.management.bot_command import BAD_INPUT, BotCommand


class Command(BotCommand):
    help = "Train the expert's networks for one game from nothing, on one core."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--into", type=Path, metavar="FOLDER", help="default: where the expert reads it from"
        )

    def play(self, game: Game, **options: Any) -> None:
        from game.bots.expert import training, weights  # They take a second to load Numba.

        path = (options["into"] or weights.TRAINED) / weights.file_name(game)
        try:
            TemporaryFile(dir=path.parent).close()  # Better to fail now than after the training.
            with tqdm(total=options["deals"], unit="deal", leave=False, disable=None) as progress:
                networks = training.train(game, options["deals"], options["seed"], progress.update)
            weights.save(networks, path)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}", returncode=BAD_INPUT) from None
        self.stdout.write(f"Wrote {path}")
