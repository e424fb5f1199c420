from datetime import timedelta

from django.utils import timezone

from accounts import budget
from game.operations.models import DayStatistics, shown_dates

# By then, all from before midnight is committed, and most of its tables have started or closed.
SETTLED_AFTER = timedelta(minutes=15)


def store_past_days() -> None:
    """All that are missing, since the site may have been down, or have just been upgraded."""
    dates, unsettled = shown_dates(), timezone.localdate(timezone.now() - SETTLED_AFTER)
    stored = DayStatistics.objects.in_bulk(dates)
    for date in dates:
        if date < unsettled and date not in stored:
            DayStatistics.objects.bulk_create([DayStatistics.counted(date)], ignore_conflicts=True)
            budget.rest()
