from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.operations import actions


@periodic(crontab(minute="*/20"))
@budget.job(lane="purges")
def store_past_days() -> None:
    actions.store_past_days()
