from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group
from django.core.management.base import BaseCommand, CommandError

from accounts.actions import staff
from accounts.models import Member
from game.moderation.models import MODERATORS


class Command(BaseCommand):
    help = "Make a member a moderator, who can do all at /staff/ except touch gold."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="of a member who has signed up")
        parser.add_argument("--remove", action="store_true", help="take the role away")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        if (member := Member.objects.named(name).first()) is None:
            raise CommandError(f"No member is named {name}. Sign up on the site first.")
        staff.set_membership(member, Group.objects.get(name=MODERATORS), belongs=not remove)
        self.stdout.write(f"{member} is {'no longer' if remove else 'now'} a moderator.")
