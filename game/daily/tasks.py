from celery import shared_task

from accounts import budget
from game import outages
from game.daily import actions


@shared_task(queue="reviews", run_every=30)
@budget.job(lane="expert")
def tend_daily() -> None:
    with outages.dispensable(None, "The daily match's upkeep"):
        actions.tend()


@shared_task(queue="reviews", run_every=30)
@budget.job(lane="weeks")
def tally_weeks() -> None:
    with outages.dispensable(None, "Adding up the week"):
        actions.tally()
