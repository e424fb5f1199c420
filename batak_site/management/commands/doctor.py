import json
import re
import textwrap
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Collection
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import translation

from accounts import operator
from accounts.origin import public_url
from batak_site.backups.bucket import Bucket
from batak_site.doctor import address, database, mail
from game.operations import problems
from game.operations.actions import note_finding
from game.operations.problems import Problem, ProblemError

Results = dict[str, ProblemError | None]


class Command(BaseCommand):
    help = (
        "List what stands between this site and a launch, and exit with 1 if anything does. "
        "It sends a test mail, and reaches the site through its public address."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "checks", nargs="*", metavar="CHECK", help=f"only these: {', '.join(problems.CHECKS)}"
        )
        parser.add_argument("--json", action="store_true", dest="as_json", help="for programs")
        parser.add_argument("--to", type=str.strip, help="for the mail; default: the operator")
        parser.add_argument("--url", type=_origin, help="default: from ALLOWED_HOSTS")

    @translation.override("en")
    def handle(self, *args: Any, checks: list[str], as_json: bool, **options: Any) -> None:
        wanted = {check.lower() for check in checks} or set(problems.CHECKS)
        if unknown := wanted - set(problems.CHECKS):
            raise CommandError(
                f"There is no check {min(unknown)}. There are: {', '.join(problems.CHECKS)}.",
                returncode=2,
            )
        no_database = database.problem()
        recipient = options["to"] or _operator_address(has_database=not no_database)
        results = _reach_out(wanted, recipient, options["url"] or public_url())
        if no_database:
            found = [no_database, *problems.without_database()]
            found += [Problem(check, str(error)) for check, error in results.items() if error]
            if wanted - {"mail", "bucket", "settings", "disk", *address.CHECKS}:
                wanted.add("database")
        else:
            for check, error in results.items():
                note_finding(check, error and error.text)
            found = problems.standing()
        if wanted & set(address.CHECKS):  # Each of them rests on the one before.
            wanted |= set(address.CHECKS)
        found = [each for each in found if each.id in wanted]
        if as_json:
            self._write_json(found)
        else:
            if "mail" in results and not results["mail"]:
                self.stdout.write(f"A test mail went to {recipient}. See that it arrives.\n\n")
            self._write_text(found)
        if count := sum(not each.is_advice for each in found):
            raise CommandError(f"{count} to mend before a launch.")

    def _write_json(self, found: list[Problem]) -> None:
        lists: dict[str, list[dict[str, str]]] = {"problems": [], "advice": []}
        for each in found:
            kind = "advice" if each.is_advice else "problems"
            lists[kind].append({"id": each.id, "text": each.text})
        self.stdout.write(json.dumps(lists, indent=2, ensure_ascii=False))

    def _write_text(self, found: list[Problem]) -> None:
        for each in found:
            style = self.style.WARNING if each.is_advice else self.style.ERROR
            self.stdout.write(style(f"{each.id} (advice)" if each.is_advice else each.id))
            lines = textwrap.wrap(each.text, 96, break_long_words=False, break_on_hyphens=False)
            self.stdout.write(textwrap.indent("\n".join(lines), "  ") + "\n\n")
        if all(each.is_advice for each in found):
            self.stdout.write(self.style.SUCCESS("No problem was found."))


def _reach_out(wanted: Collection[str], recipient: str, url: str | None) -> Results:
    results: Results = {}
    if "mail" in wanted and problems.has_mail_server():
        results["mail"] = _outcome(lambda: mail.send_test(recipient))
    if "bucket" in wanted and problems.has_bucket():
        results["bucket"] = _outcome(lambda: Bucket().try_out())
    if url and any(check in wanted for check in address.CHECKS):
        results |= dict.fromkeys(address.CHECKS) | address.examine(url)
    return results


def _outcome(trial: Callable[[], None]) -> ProblemError | None:
    try:
        trial()
    except ProblemError as problem:
        return problem
    return None


def _operator_address(*, has_database: bool) -> str:
    """With nobody to write to, the site writes to itself."""
    known = operator.mailbox().addresses if has_database else [settings.OPERATOR["email"]]
    return next(filter(None, known), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])


def _origin(text: str) -> str:
    if not re.fullmatch(r"https?://[^/\s]+", url := text.strip().lower().rstrip("/")):
        raise ArgumentTypeError("it must look like https://batak.example.com")
    return url
