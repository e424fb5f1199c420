from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.actions import logins
from accounts.models import Member


class Command(BaseCommand):
    help = "Remove a member's authenticator app, passkeys and recovery codes, and end their logins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="of a member who has lost their second factor")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if (member := Member.objects.named(name.strip()).first()) is None:
            raise CommandError(f"No member is named {name}.")
        if not logins.reset_second_factor(member):
            raise CommandError(f"{member} has no second factor.")
        self.stdout.write(f"{member} can now log in without a second factor, and set up a new one.")
        if not member.has_usable_password():
            self.stdout.write(f"They have no password. To give one: changepassword {member}")
