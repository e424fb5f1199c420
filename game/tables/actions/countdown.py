"""When bots come to a table that quick play opened.

Each person waits for others until a time of their own, and the earliest counts. So one who puts
the bots off keeps nobody else waiting.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from game.tables.models import GOLD_START_WITHIN, QUICK_START_WITHIN, Seat, Table

# The rest is for the sweep to come round, and for the salts.
BOTS_SIT_AFTER = QUICK_START_WITHIN - timedelta(seconds=4)
BOTS_SIT_FOR_GOLD_AFTER = GOLD_START_WITHIN - timedelta(seconds=5)
PUT_OFF_FOR = timedelta(seconds=60)


def ends_at(stake: int) -> datetime:
    """Of a countdown that begins now."""
    wait = BOTS_SIT_FOR_GOLD_AFTER if stake else BOTS_SIT_AFTER
    return timezone.now() + wait * settings.TIME_SCALE


def keep(table: Table, people: Collection[Seat]) -> None:
    """For a table that is being changed: sets `starts_at` by those who sit there now."""
    if not table.counts_down:
        table.starts_at = None
        return
    if table.stake:  # One who comes back must see the whole countdown before their gold is staked.
        _set_wait([seat for seat in people if seat.absent], None)
        people = [seat for seat in people if not seat.absent]
    waits = [seat.waits_until for seat in people if seat.waits_until]
    if newcomers := [seat for seat in people if not seat.waits_until]:
        waits.append(min([*waits, ends_at(table.stake)]))
        _set_wait(newcomers, waits[-1])
    table.starts_at = min(waits, default=None)


def _set_wait(seats: Collection[Seat], until: datetime | None) -> None:
    if seats:
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(waits_until=until)
