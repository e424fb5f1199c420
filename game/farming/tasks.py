from accounts import budget
from accounts.periodic import periodic
from game import outages
from game.farming import actions


@periodic(every=5, queue="reviews")
@budget.job(lane="rings")
def search_for_rings() -> None:
    with outages.dispensable(None, "The search for rings"):
        actions.search()
