from accounts.periodic import periodic
from game import outages
from game.tournaments.actions import rounds


@periodic(every=2)
def run_tournaments() -> None:
    with outages.dispensable(None, "A look at the tournaments"):
        rounds.see_to_all()
