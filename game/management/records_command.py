"""What the commands that read a file of records share."""

import io
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from game.engine.records.record import Record, RecordError
from game.engine.records.referee import Rejection, Verdict, judge_file
from game.matches.record_flaws import explain

FOUL = 1
UNREADABLE = 2
EXITS = "Exits with 0 if all is legal and fair, 1 if not, and 2 if the file cannot be read."


class RecordsCommand(BaseCommand):
    """Prints a line of JSON for each record, and holds one record at a time."""

    requires_system_checks = ()

    def describe(self, record: Record, verdict: Verdict) -> object:
        """The line for a record whose moves are all legal."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record, or one on each line; - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with os.fdopen(0, "rb") if file == "-" else Path(file).open("rb") as records:
                clean = self._print_all(records)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=UNREADABLE) from None
        except RecordError as error:
            with translation.override("en"):
                raise CommandError(f"{file}: {explain(error)}", returncode=UNREADABLE) from None
        if not clean:
            sys.exit(FOUL)

    def _print_all(self, records: io.BufferedReader) -> bool:
        clean = True
        for record, verdict in judge_file(records):
            line = verdict if isinstance(verdict, Rejection) else self.describe(record, verdict)
            self.stdout.write(msgspec.json.encode(line).decode())
            clean &= verdict.clean
        return clean
