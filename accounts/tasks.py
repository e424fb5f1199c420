import threading

from celery import shared_task

from accounts.actions import mail

_sending = threading.Lock()


@shared_task
def send_mail() -> None:
    # A mail server that is slow gets one of the worker's threads, and the alarms keep the rest.
    if _sending.acquire(blocking=False):
        try:
            mail.send_due()
        finally:
            _sending.release()
