from celery import shared_task


@shared_task
def fail(secret):
    raise LookupError(secret)
