"""What the commands that have bots play many deals share."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.engine.games import GAMES, Game

BAD_INPUT = 2
INTERRUPTED = 130
GAME_OPTIONS = {
    "partners": "Koz maça: Eşli, seats 0 and 2 against 1 and 3",
    "strict": "Koz maça: İhaleli's duties to raise and to trump",
    "break_trumps": "İhaleli: no trump is led until one has been played (on by default)",
}


class BotCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.usage = SUPPRESS  # A bad argument is told in one line.
        parser.add_argument("--variant", required=True, choices=GAMES)
        for option, meaning in GAME_OPTIONS.items():
            parser.add_argument(_flag(option), action=BooleanOptionalAction, help=meaning)
        parser.add_argument("--deals", type=_positive, required=True, metavar="N")
        parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.play(_game(options), **options)
        except KeyboardInterrupt:
            raise CommandError("interrupted", returncode=INTERRUPTED) from None

    def play(self, game: Game, **options: Any) -> None:
        raise NotImplementedError


def _game(options: dict[str, Any]) -> Game:
    variant = options["variant"]
    chosen = {name: options[name] for name in GAME_OPTIONS if options[name] is not None}
    for name in chosen:
        if name not in GAMES[variant].__struct_fields__:
            raise CommandError(f"{variant} has no option {_flag(name)}", returncode=BAD_INPUT)
    return GAMES[variant](**chosen)


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
