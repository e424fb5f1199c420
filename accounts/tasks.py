from allauth.usersessions.models import UserSession
from celery.schedules import crontab
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import budget
from accounts.actions import mail
from accounts.periodic import periodic


@periodic(every=15)
@budget.job(lane="mail")  # A slow mail server gets one thread, and the alarms keep the rest.
def send_mail() -> None:
    mail.send_due()


@periodic(crontab(50, 4))
@budget.job(lane="purges")
def clear_logins() -> None:
    """An expired login's address and browser are not kept."""
    live = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    budget.delete(UserSession.objects.exclude(Exists(live)))
