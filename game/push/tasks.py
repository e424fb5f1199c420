from celery.schedules import crontab

from accounts import budget
from accounts.periodic import periodic
from game import outages
from game.push import actions, sending
from game.push.models import Subscription


@periodic(every=60, sooner_for=Subscription.objects.all)
@budget.job(lane="calls")
def send_calls() -> None:
    with outages.dispensable(None, "A round of calls"):
        sending.send_due()


@periodic(crontab(minute=50))
@budget.job(lane="purges")
def purge_calls() -> None:
    actions.purge()
