from celery import shared_task
from celery.schedules import crontab

from accounts import budget
from game.operations import actions


@shared_task(run_every=crontab(minute="*/20"))
@budget.job(lane="purges")
def store_past_days() -> None:
    actions.store_past_days()
