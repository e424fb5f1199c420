from celery import shared_task

from accounts import budget
from accounts.actions import mail


@shared_task(run_every=15)
@budget.job(lane="mail")  # A slow mail server gets one thread, and the alarms keep the rest.
def send_mail() -> None:
    mail.send_due()
