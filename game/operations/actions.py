from datetime import timedelta

from django.conf import settings
from django.utils import timezone, translation

from accounts import budget
from game.operations.models import DayStatistics, Finding, shown_dates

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


def note_finding(check: str, problem: object | None) -> None:
    """The problem is a lazy text, and is stored in every language."""
    texts = {}
    for language, _name in settings.LANGUAGES if problem else ():
        with translation.override(language):
            texts[language] = str(problem)
    Finding(id=check, checked_at=timezone.now(), texts=texts).save()
