from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.contact import actions


@periodic(crontab(minute=50))
@budget.job(lane="purges")
def purge_enquiries() -> None:
    actions.purge()
