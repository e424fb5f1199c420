"""Clubs in the test database."""

from django.utils import timezone

from game.clubs import actions as clubs
from game.tournaments.models import Entrant, Tournament


def new_club(manager, members=(), name="Moda Lokali"):
    club = clubs.found(manager, name)
    for member in members:
        clubs.join(club.pk, member)
    return club


def planned_evening(club, **settings):
    draft = Tournament(**{"name": "Cuma akşamı", "round_count": 1, "deal_count": 1, **settings})
    return clubs.plan(club.pk, club.manager, draft)


def past_evening(club, ranked, **settings):
    """With its result written down, and no card played."""
    evening = planned_evening(club, **settings)
    Entrant.objects.bulk_create(
        Entrant(tournament=evening, member=member, team=n, has_sat=True, place=n, points=100 // n)
        for n, member in enumerate(ranked, start=1)
    )
    Tournament.objects.filter(pk=evening.pk).update(finished_at=timezone.now())
    return Tournament.objects.get(pk=evening.pk)
