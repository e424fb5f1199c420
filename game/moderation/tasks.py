from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.moderation.actions import records


@periodic(crontab(minute=35))
@budget.job(lane="purges")
def purge_records() -> None:
    records.purge()
