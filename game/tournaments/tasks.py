from celery import shared_task

from game import outages
from game.tournaments.actions import rounds


@shared_task(run_every=2)
def run_tournaments() -> None:
    with outages.dispensable(None, "A look at the tournaments"):
        rounds.see_to_all()
