from django.db.models import QuerySet

from accounts import budget
from accounts.periodic import periodic
from game import outages
from game.skill import actions
from game.skill.models import Judgement, Stage


def _waiting() -> QuerySet[Judgement]:
    return Judgement.objects.at(Stage.WAITING).order_by("-finished_at")  # as their index is


@periodic(every=60, queue="reviews", sooner_for=_waiting)
@budget.job(lane="judging")
def judge_matches() -> None:
    with outages.dispensable(None, "Judging"):
        actions.judge_waiting()


@periodic(every=60, queue="reviews")
@budget.job(lane="standings")
def tend_standings() -> None:
    with outages.dispensable(None, "Tending the standings"):
        actions.take_in_revealed()
        actions.give_trophies()
        actions.look_for_copies()
