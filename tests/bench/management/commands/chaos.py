import json
import os
import signal
from argparse import ArgumentParser
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError

from tests.bench.chaos import hosts
from tests.bench.chaos.run import run
from tests.bench.servers import find, missing_programs

MOST_TABLES = 200


class Command(BaseCommand):
    help = (
        "Play staked matches on a throw-away stack while its parts are killed. "
        "Exits with 1 if a move, a turn, a seat, a table or any gold was lost."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tables", type=int, default=50, help="default: %(default)s")
        parser.add_argument("--short", action="store_true", help="one fault of each kind")
        parser.add_argument(
            "--break-sweep", action="store_true", help="stop the sweep for good; the run must fail"
        )
        parser.add_argument(
            "--two-hosts",
            action="store_true",
            help="behind Caddy: one dies, and both are restarted",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(
        self, *args: Any, tables: int, short: bool, break_sweep: bool, **options: Any
    ) -> None:
        if not 1 <= tables <= MOST_TABLES:
            raise CommandError(f"--tables must be from 1 to {MOST_TABLES}.")
        if missing := missing_programs():
            raise CommandError(f"Install PostgreSQL and Redis first. Not found: {missing}.")
        if options["two_hosts"]:
            _require_means_for_two_hosts()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the stack is stopped
        self.stderr.style_func = None
        try:
            if options["two_hosts"]:
                report = hosts.run(tables)
            else:
                report = run(tables, short=short, break_sweep=break_sweep, tell=self.stderr.write)
        except KeyboardInterrupt:
            raise CommandError("Interrupted. The stack is stopped.") from None

        figures = msgspec.to_builtins(report)
        if options["json"]:
            self.stdout.write(json.dumps(figures, indent=2))
        else:
            del figures["recovery_s_by_fault"]  # They were told as they came.
            self.stdout.write("\n".join(f"{name:20}{value}" for name, value in figures.items()))
        if report.problems:
            raise CommandError(f"The run failed on {', '.join(report.problems)}.")


def _require_means_for_two_hosts() -> None:
    if os.geteuid() or not hosts.CADDYFILE.exists():
        raise CommandError("--two-hosts must be run as root, in a checkout.")
    if missing := [program for program in hosts.PROGRAMS if not find(program)]:
        raise CommandError(f"--two-hosts needs programs that are not found: {', '.join(missing)}.")
