from celery import shared_task

from accounts import budget
from game import outages
from game.farming import actions


@shared_task(queue="reviews", run_every=5)
@budget.job(lane="rings")
def search_for_rings() -> None:
    with outages.dispensable(None, "The search for rings"):
        actions.search()
