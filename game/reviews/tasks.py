from accounts.periodic import periodic
from game import outages
from game.reviews import actions


@periodic(every=5, queue="reviews")
def advance_reviews() -> None:
    with outages.dispensable(None, "A review"):
        actions.advance_reviews()
