from celery.schedules import crontab
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import budget
from accounts.periodic import periodic
from batak_site.backups import schedule
from batak_site.doctor import address


@periodic(crontab(40, 4))
@budget.job(lane="purges")
def clear_sessions() -> None:
    """Django leaves expired logins in the database, and its command deletes all in one go."""
    budget.delete(Session.objects.filter(expire_date__lt=timezone.now()))


@periodic(5 * 60)
@budget.job(lane="purges")
def back_up() -> None:
    """It asks what is owed, so a site that was off at night catches up soon after it starts."""
    schedule.start_if_owed()


@periodic(6 * 60 * 60)
@budget.job(lane="mail")  # All that waits on the network shares one thread.
def look_from_outside() -> None:
    address.watch()
