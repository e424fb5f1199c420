from accounts import budget
from accounts.periodic import periodic
from game import outages
from game.daily import actions


@periodic(every=30, queue="reviews")
@budget.job(lane="expert")
def tend_daily() -> None:
    with outages.dispensable(None, "The daily match's upkeep"):
        actions.tend()


@periodic(every=30, queue="reviews")
@budget.job(lane="weeks")
def tally_weeks() -> None:
    with outages.dispensable(None, "Adding up the week"):
        actions.tally()
