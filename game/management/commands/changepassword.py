from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.actions import staff
from accounts.models import Deed, Member


class Command(changepassword.Command):
    help = "Set a member's password, such as a superuser's on a site that sends no mail."

    def handle(self, *args: Any, username: str | None, **options: Any) -> str | None:
        """Django's own takes only the exact spelling, and leaves no trace in the staff log."""
        named = Member.objects.named(username or "")
        if (member := named.filter(is_guest=False, is_bot_account=False).first()) is None:
            raise CommandError("Give the name of a member who has signed up.")
        done = super().handle(*args, username=member.username, **options)
        staff.log(None, Deed.PASSWORD, member)
        return done
