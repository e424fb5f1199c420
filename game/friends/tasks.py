from celery import shared_task
from celery.schedules import crontab

from accounts import budget
from game.friends import actions


@shared_task(run_every=crontab(minute=55))
@budget.job(lane="purges")
def purge_friendships() -> None:
    actions.purge()
