from django.db.models import Q, QuerySet

from accounts import compiled
from accounts.periodic import periodic
from game import outages
from game.tournaments.actions import evening, planning, rounds
from game.tournaments.models import REMINDER_BEFORE, Tournament


def _at_hand() -> QuerySet[Tournament]:
    near = Q(starts_at__lte=compiled.now() + REMINDER_BEFORE)
    return rounds.to_see_to() | Tournament.objects.evenings().open().filter(near)


@periodic(every=10, at_start=True, sooner_for=_at_hand)
def run_tournaments() -> None:
    with outages.dispensable(None, "A look at the tournaments"):
        rounds.see_to_all()
        planning.plan()
        evening.see_to_all()
