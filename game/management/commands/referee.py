import io
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from game.engine.records.record import RecordError
from game.engine.records.referee import judge_file
from game.matches.record_flaws import explain

FOUL = 1
UNREADABLE = 2


class Command(BaseCommand):
    help = (
        "Replay match records through the rules, and print one line of JSON for each. "
        "Exits with 0 if all is legal and fair, 1 if not, and 2 if the file cannot be read."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record, or one on each line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with os.fdopen(0, "rb") if file == "-" else Path(file).open("rb") as records:
                clean = self.judge_all(records)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=UNREADABLE) from None
        except RecordError as error:
            with translation.override("en"):
                raise CommandError(f"{file}: {explain(error)}", returncode=UNREADABLE) from None
        if not clean:
            sys.exit(FOUL)

    def judge_all(self, records: io.BufferedReader) -> bool:
        clean = True
        for _, verdict in judge_file(records):
            self.stdout.write(msgspec.json.encode(verdict).decode())
            clean &= verdict.clean
        return clean
