from celery.schedules import crontab
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import budget
from accounts.periodic import periodic


@periodic(crontab(40, 4))
@budget.job(lane="purges")
def clear_sessions() -> None:
    """Django leaves expired logins in the database, and its command deletes all in one go."""
    budget.delete(Session.objects.filter(expire_date__lt=timezone.now()))
