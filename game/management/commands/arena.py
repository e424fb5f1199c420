from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from tqdm import tqdm

from game.arena import ArenaError, contest
from game.arena.contest import Format, Report, Round
from game.engine.games import Game
from game.management.bot_command import BotCommand, bad_input, positive


class Command(BotCommand):
    help = (
        "Measure a bot. Each deal is played with the bot in each seat, and the opponent in the "
        "others. A player is easy, medium, expert, or a .py file with choose(view)."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--bot", required=True, metavar="LEVEL|FILE.py", help="the candidate")
        parser.add_argument("--against", required=True, metavar="LEVEL|FILE.py")
        parser.add_argument("--pair", action="store_true", help="the bot is its own partner")
        parser.add_argument(
            "--length", type=positive, metavar="N", help="play the deals as matches of so many"
        )
        parser.add_argument(
            "--hide-score", action="store_true", help="in matches, the opponent is not told it"
        )
        parser.add_argument("--records", type=Path, metavar="OUT.jsonl", help="keep every deal")
        parser.add_argument("--json", action="store_true", help="report in JSON")

    def play(self, game: Game, **options: Any) -> None:
        deals, length = options["deals"], options["length"]
        if options["pair"] and not game.partners:
            raise bad_input("--pair needs a game with partners")
        if options["hide_score"] and not length:
            raise bad_input("--hide-score needs --length")
        if deals % (length or 1):
            raise bad_input(f"{deals} deals do not make whole matches of {length}")
        terms = contest.Contest(
            format=Format(game, options["pair"], length, options["hide_score"]),
            candidate=options["bot"],
            opponent=options["against"],
            rounds=deals // (length or 1),
            seed=options["seed"],
            cache_dir=settings.CACHE_DIR,
        )
        try:
            rounds = contest.play(terms)
            if options["records"]:
                rounds = _recording(rounds, options["records"])
            with tqdm(rounds, total=terms.rounds, unit="round", leave=False, disable=None) as shown:
                report = Report.of(shown, length)
        except ArenaError as error:
            if error.view:
                self.stderr.write(f"To replay it, give choose() this view, as JSON:\n{error.view}")
            raise bad_input(error) from None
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
