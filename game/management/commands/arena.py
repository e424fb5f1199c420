from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from tqdm import tqdm

from game.arena import contest
from game.arena.errors import ArenaError
from game.arena.report import Report
from game.arena.rounds import Round
from game.engine.games import Game
from game.management.bot_command import BAD_INPUT, BotCommand


class Command(BotCommand):
    help = (
        "Measure a bot. Each deal is played four times, with the bot in each seat against three of "
        "the opponent. A player is easy, medium, expert, or a .py file with choose(view)."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--bot", required=True, metavar="LEVEL|FILE.py", help="the candidate")
        parser.add_argument("--against", required=True, metavar="LEVEL|FILE.py")
        parser.add_argument("--records", type=Path, metavar="OUT.jsonl", help="keep every deal")
        parser.add_argument("--json", action="store_true", help="report in JSON")

    def play(self, game: Game, **options: Any) -> None:
        terms = contest.Contest(
            game=game,
            candidate=options["bot"],
            opponent=options["against"],
            deals=options["deals"],
            seed=options["seed"],
            cache_dir=settings.CACHE_DIR,
        )
        try:
            rounds = contest.play(terms)
            if options["records"]:
                rounds = _recording(rounds, options["records"])
            with tqdm(rounds, total=terms.deals, unit="deal", leave=False, disable=None) as shown:
                report = Report.of(shown)
        except ArenaError as error:
            raise CommandError(error, returncode=BAD_INPUT) from None
        self.stdout.write(msgspec.json.encode(report).decode() if options["json"] else str(report))


def _recording(rounds: Iterable[Round], path: Path) -> Iterator[Round]:
    encoder = msgspec.json.Encoder()
    try:
        with path.open("wb") as file:
            for outcomes in rounds:
                file.write(encoder.encode_lines(outcome.record for outcome in outcomes))
                yield outcomes
    except OSError as error:
        raise ArenaError(f"{path}: {error.strerror}") from None
