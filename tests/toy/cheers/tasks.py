from celery import shared_task

from tests.toy.cheers import actions


@shared_task(queue="reviews", run_every=0.2)
def add_up():
    actions.add_up()
