import logging
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.models import Case, F, IntegerField, OuterRef, Subquery, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_noop

from game.engine.games import MODES
from game.matches.models import Match
from ledger import audit

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = (
        "Check that no gold was made or lost. Exits with 1, and names the accounts, if any was, "
        "and with 2 if the database cannot be read."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        name = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite" and not Path(name).is_file():  # SQLite would make it.
            raise CommandError(
                f"There is no database at {name}. Check BATAK_DATA_DIR.", returncode=2
            )
        found = 0
        for fault in chain(audit.faults(), _escrow_faults()):
            self.stdout.write(fault)
            found += 1
        if found:
            advice = gettext_noop("`batak audit` names the accounts. Keep your older backups.")
            logger.error(gettext_noop("The audit of the gold failed"), extra={"advice": advice})
            raise CommandError(f"The books are wrong in {found} places.")
        self.stdout.write(
            "All accounts sum to zero, each balance equals its entries, "
            "and no ended match holds gold."
        )


def _escrow_faults() -> Iterator[str]:
    running = Match.objects.filter(code=OuterRef("match_code"), finished_at=None, cancelled_at=None)
    seats = Case(*(When(table__mode=mode, then=game.seats) for mode, game in MODES.items()))
    stakes = Coalesce(
        Subquery(running.values(pot=F("table__stake") * seats)), 0, output_field=IntegerField()
    )
    wrong = audit.escrows().annotate(stakes=stakes).exclude(balance=F("stakes"))
    for name, balance, due in wrong.values_list("name", "balance", "stakes").iterator():
        state = f"its stakes are {due}" if due else "its match is not under way"
        yield f"{name} holds {balance}, but {state}."
