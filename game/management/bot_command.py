"""What the commands that have bots play many deals share."""

import json
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.engine.games import GAMES, Game, Value

BAD_INPUT = 2
INTERRUPTED = 130
# Any option can be given with --option. These have a flag of their own as well.
FLAGS = {
    "partners": "Eşli: seats 0 and 2 against 1 and 3",
    "strict": "Koz maça: İhaleli's duties to raise and to trump",
    "break_trumps": "no trump is led until one has been played (on by default)",
}


class BotCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.usage = SUPPRESS  # A bad argument is told in one line.
        parser.add_argument("--variant", required=True, choices=GAMES)
        for option, meaning in FLAGS.items():
            parser.add_argument(_flag(option), action=BooleanOptionalAction, help=meaning)
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            type=_option,
            metavar="NAME=VALUE",
            help="; ".join(f"{variant}: {_names(rules)}" for variant, rules in GAMES.items()),
        )
        parser.add_argument("--deals", type=positive, required=True, metavar="N")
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
    rules, chosen = GAMES[variant], dict[str, Value]()
    flagged = [(name, options[name], _flag(name)) for name in FLAGS if options[name] is not None]
    for name, value, spelling in flagged + [(*each, each[0]) for each in options["option"]]:
        allowed = rules.option_choices().get(name)
        if allowed is None:
            raise bad_input(f"{variant} has no option {spelling}; it has {_names(rules)}")
        # To Python, true is 1.
        if not any(value == each and type(value) is type(each) for each in allowed):
            values = ", ".join(map(json.dumps, sorted(allowed)))
            raise bad_input(f"{name} is one of {values}, and not {json.dumps(value)}")
        if chosen.setdefault(name, value) != value:
            raise bad_input(f"{name} is given two values")
    game = rules(**chosen)
    if game not in rules.under_every_option():
        idle = ", ".join(name for name in chosen if not game.offers(name) and name != "partners")
        raise bad_input(f"{game.mode} has no option {idle}")
    return game


def bad_input(message: object) -> CommandError:
    return CommandError(message, returncode=BAD_INPUT)


def _names(rules: type[Game]) -> str:
    return ", ".join(rules.option_choices())


def _option(text: str) -> tuple[str, object]:
    name, _, value = text.lower().partition("=")
    try:
        return name.strip().replace("-", "_"), json.loads(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not NAME=VALUE, such as blind=true") from None


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
