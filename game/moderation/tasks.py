from celery import shared_task
from celery.schedules import crontab

from accounts import budget
from game.moderation.actions import records


@shared_task(run_every=crontab(minute=35))
@budget.job(lane="purges")
def purge_records() -> None:
    records.purge()
