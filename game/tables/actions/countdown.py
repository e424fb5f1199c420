"""When bots come to a table that quick play opened.

Each person waits for others until a time of their own, and the earliest counts. So one who puts
the bots off keeps nobody else waiting.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min
from django.utils import timezone

from game.tables.models import GOLD_START_WITHIN, QUICK_START_WITHIN, Table

# The rest is for the sweep to come round, and for the salts.
BOTS_SIT_AFTER = QUICK_START_WITHIN - timedelta(seconds=4)
BOTS_SIT_FOR_GOLD_AFTER = GOLD_START_WITHIN - timedelta(seconds=5)
PUT_OFF_FOR = timedelta(seconds=60)


def ends_at(stake: int) -> datetime:
    """Of a countdown that begins now."""
    wait = BOTS_SIT_FOR_GOLD_AFTER if stake else BOTS_SIT_AFTER
    return timezone.now() + wait * settings.TIME_SCALE


def keep(table: Table) -> None:
    """For a table that is being changed: sets `starts_at` by those who sit there now."""
    if not table.counts_down:
        table.starts_at = None
        return
    people = table.seats.of_people()
    if table.stake:  # One who comes back must see the whole countdown before their gold is staked.
        people.filter(absent=True).update(waits_until=None)
        people = people.filter(absent=False)
    latest = ends_at(table.stake)
    earliest = people.aggregate(at=Min("waits_until"))["at"]
    for_newcomers = min(earliest or latest, latest)
    has_newcomers = people.filter(waits_until=None).update(waits_until=for_newcomers)
    table.starts_at = for_newcomers if has_newcomers else earliest
