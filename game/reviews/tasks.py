from django.db.models import QuerySet

from accounts.periodic import periodic
from game import outages
from game.reviews import actions
from game.reviews.models import Review


def _under_way() -> QuerySet[Review]:
    return Review.objects.under_way().order_by("worked_at")  # as their index is


@periodic(every=60, queue="reviews", sooner_for=_under_way)
def advance_reviews() -> None:
    with outages.dispensable(None, "A review"):
        actions.advance_reviews()
