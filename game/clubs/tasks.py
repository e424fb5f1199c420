from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.clubs import actions


@periodic(crontab(minute="5-59/10"))
@budget.job(lane="purges")
def follow_bans() -> None:
    actions.follow_bans()
