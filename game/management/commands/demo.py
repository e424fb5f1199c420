from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from accounts.models import Member
from game.operations import demo
from ledger.models import Rating


class Command(BaseCommand):
    help = "Fill a new site with sample members, and with matches that bots play in their names."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        names = demo.sample_names()
        if Rating.objects.exists() or any(Member.objects.named(name).exists() for name in names):
            raise CommandError(
                "This site already has rated matches or sample members, so nothing was added. "
                "Try the demo in a folder of its own, with BATAK_DATA_DIR."
            )
        played = sum(1 for _ in tqdm(demo.fill_site(), total=demo.MATCHES, disable=None))
        self.stdout.write(
            f"{names[0]} to {names[-1]} have played {played} matches. Start at /leaderboard/."
        )
