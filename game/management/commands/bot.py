import os
import signal
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from websockets.exceptions import InvalidURI
from websockets.uri import parse_uri

from game.arena import ArenaError
from game.arena.remote import RemoteBot
from game.management.bot_command import bad_input

TOKEN_VARIABLE = "BATAK_BOT_TOKEN"


class Command(BaseCommand):
    help = (
        f"Play a bot's file at a site, wherever a host invites it. {TOKEN_VARIABLE} holds the "
        "token of its bot account. It needs no database, and runs until it is stopped."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.py", help="with choose(view)")
        parser.add_argument(
            "--site", required=True, type=_site, metavar="URL", help="such as https://batak.example"
        )

    def handle(self, *args: Any, file: Path, site: str, **options: Any) -> None:
        token = os.environ.pop(TOKEN_VARIABLE, "").strip()  # The bot's own code has no use for it.
        if not (token.isascii() and token.isidentifier()):
            raise bad_input(f"Set {TOKEN_VARIABLE} to a token from {site}/settings/bots/")
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)  # to stop the bot too
        try:
            with suppress(KeyboardInterrupt):
                RemoteBot(file, site, token, self.say).run()
        except ArenaError as error:
            raise bad_input(error) from None
        finally:
            signal.signal(signal.SIGTERM, usual)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _site(text: str) -> str:
    """Of any page's address, the scheme and the host."""
    scheme, _, rest = text.strip().partition("://")
    site = f"{scheme.lower()}://{rest.partition('/')[0]}"
    with suppress(InvalidURI, ValueError):
        if site.startswith(("http://", "https://")) and parse_uri(f"ws{site[4:]}"):
            return site
    raise ArgumentTypeError(f"{text!r} is not an address such as https://batak.example")
