from celery import shared_task
from django.core.management import call_command


@shared_task
def clear_sessions() -> None:
    """Django leaves expired logins in the database."""
    call_command("clearsessions")
