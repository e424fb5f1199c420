from accounts import budget
from accounts.periodic import periodic
from game import outages
from game.farming import actions
from game.farming.models import Inspection


@periodic(every=30, queue="reviews", sooner_for=lambda: Inspection.objects.filter(done=False))
@budget.job(lane="rings")
def search_for_rings() -> None:
    with outages.dispensable(None, "The search for rings"):
        actions.search()
