from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.friends import actions


@periodic(crontab(minute=55))
@budget.job(lane="purges")
def purge_friendships() -> None:
    actions.purge()
