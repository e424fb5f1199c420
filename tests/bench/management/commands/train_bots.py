from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from tqdm import tqdm

from game.engine.games import Game
from game.management.bot_command import BotCommand, bad_input


class Command(BotCommand):
    help = "Train the expert's networks for a game and those that share them, on one core."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--into", type=Path, metavar="FOLDER", help="default: where the expert reads it from"
        )
        parser.add_argument(
            "--resume",
            action="store_true",
            help="go on from the shipped networks, not from nothing",
        )

    def play(self, game: Game, **options: Any) -> None:
        from game.bots.expert import weights
        from tests.bench import training

        name, deals, seed = weights.file_name(game), options["deals"], options["seed"]
        path, resume = (options["into"] or weights.TRAINED) / name, options["resume"]
        try:
            TemporaryFile(dir=path.parent).close()  # Better to fail now than after the training.
            networks = weights.load(weights.TRAINED / name) if resume else training.untrained(seed)
            lessons = training.Training(game, networks, seed)
            if not resume:
                lessons.imitate(deals)
            with tqdm(total=deals, unit="deal", leave=False, disable=None) as progress:
                lessons.practise(deals, progress.update, experienced=resume)
            training.save(networks, path)
        except OSError as error:
            raise bad_input(f"{path}: {error.strerror}") from None
        self.stdout.write(f"Wrote {path}")
