from typing import Any

from django.http import HttpRequest

from game.models import Club, Tournament


def of_evening(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For a tournament's page: its club, and whether the viewer can repeat it."""
    club = Club.objects.filter(evenings__tournament=tournament, evenings__counts=True).first()
    in_charge = club.manager_id if club else tournament.organiser_id
    return {
        "club": club if club and club.welcomes(request.user.pk) else None,
        "may_repeat": request.user.is_authenticated and in_charge == request.user.pk,
    }
