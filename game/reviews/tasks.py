from celery import shared_task

from game import outages
from game.reviews import actions


@shared_task(queue="reviews", run_every=5)
def advance_reviews() -> None:
    with outages.dispensable(None, "A review"):
        actions.advance_reviews()
