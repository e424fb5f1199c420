from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game.moderation.actions import records, reminders


@periodic(crontab(minute=35))
@budget.job(lane="purges")
def purge_records() -> None:
    records.purge()


@periodic(crontab(minute="*/5"))
@budget.job(lane="purges")
def remind_moderators() -> None:
    reminders.remind()
