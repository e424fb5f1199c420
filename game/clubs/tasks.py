from celery import shared_task
from celery.schedules import crontab

from accounts import budget
from game.clubs import actions


@shared_task(run_every=crontab(minute="5-59/10"))
@budget.job(lane="purges")
def follow_bans() -> None:
    actions.follow_bans()
