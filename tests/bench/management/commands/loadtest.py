import json
import signal
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tests.bench.evening import run as evening
from tests.bench.load.run import Plan, run
from tests.bench.servers import missing_programs

LIMITS = {"tables": (1, 2_000), "seconds": (5, 3_600), "finished_matches": (0, 1_000_000)}


class Command(BaseCommand):
    help = (
        "Play staked matches of every game on a throw-away stack, a move a table every 2 s, and "
        "report what they cost beside a bare relay. Exits with 1 if there was any error."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tables", type=int, default=500, help="default: %(default)s")
        parser.add_argument("--seconds", type=int, default=60, help="default: %(default)s")
        parser.add_argument("--bots", action="store_true", help="one member, and experts")
        parser.add_argument("--embedded", action="store_true", help="one process, on SQLite")
        parser.add_argument(
            "--finished-matches", type=int, default=0, metavar="N", help="store these first"
        )
        parser.add_argument(
            "--evening",
            action="store_true",
            help=f"play whole visits instead, to {evening.RELEASE} and to this checkout at once",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        plan = Plan(*(options[field] for field in Plan._fields))
        for name, (least, most) in LIMITS.items():
            if not least <= options[name] <= most:
                raise CommandError(f"--{name.replace('_', '-')} must be from {least} to {most}.")
        if not plan.embedded and (missing := missing_programs()):
            raise CommandError(f"Install PostgreSQL and Redis first. Not found: {missing}.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the stack is stopped
        self.stderr.style_func = None
        tell = self.stderr.write
        figures = evening.run(tell) if options["evening"] else run(plan, tell)

        if options["json"]:
            self.stdout.write(json.dumps(figures, indent=2))
        else:
            self.stdout.write("\n".join(f"{name:24}{value}" for name, value in figures.items()))
        if figures["errors"]:
            raise CommandError(f"There were {figures['errors']} errors.")
