from accounts.periodic import periodic
from game import outages
from game.tournaments.actions import evening, planning, rounds


@periodic(every=2, at_start=True)
def run_tournaments() -> None:
    with outages.dispensable(None, "A look at the tournaments"):
        rounds.see_to_all()
        planning.plan()
        evening.see_to_all()
