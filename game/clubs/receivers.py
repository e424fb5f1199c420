from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member
from accounts.signals import banned
from game import signals
from game.clubs import actions, public
from game.clubs.models import Club
from game.tournaments.models import Tournament
from game.tournaments.views.pages import showing_list, showing_tournament


@receiver(banned)
def follow_ban(member: Member, **kwargs: Any) -> None:
    if ban := member.sanctions.ban():
        actions.follow_ban(member, ban)


@receiver(signals.member_leaving)
def forget(member: Member, **kwargs: Any) -> None:
    actions.forget(member)


@receiver(signals.places_of_guests)
def places(**kwargs: Any) -> tuple[str, ...]:
    return ("memberships", "named_clubs")


@receiver(showing_tournament)
def add_club(
    request: HttpRequest, tournament: Tournament, context: dict[str, Any], **kwargs: Any
) -> None:
    """For a tournament's page: its club, and whether the viewer can repeat it."""
    club = Club.objects.filter(evenings__tournament=tournament, evenings__counts=True).first()
    in_charge = club.manager_id if club else tournament.organiser_id
    context |= {
        "club": club if club and _may_link(tournament, club, request.user.pk) else None,
        "may_repeat": request.user.is_authenticated and in_charge == request.user.pk,
    }


def _may_link(tournament: Tournament, club: Club, viewer_id: int | None) -> bool:
    """A listed evening does not give away the link of a club that is not listed."""
    if tournament.is_listed and not club.is_listed:
        return club.memberships.current().filter(member=viewer_id).exists()
    return club.welcomes(viewer_id)


@receiver(showing_list)
def add_clubs(viewer: Member | None, context: dict[str, Any], **kwargs: Any) -> None:
    context["listed_clubs"] = public.open_clubs(viewer)


@receiver(signals.download_sections)
def sections(member: Member, **kwargs: Any) -> signals.Sections:
    own = member.managed_clubs.all() | member.named_clubs.all()
    return {
        "clubs_managed_or_named": own.order_by("pk").values(
            "code", "name", "is_open", "is_listed", "season", "created_at"
        ),
        "clubs_joined": member.memberships.order_by("pk").values(
            "joined_at", "is_removed", code=F("club__code"), name=F("club__name")
        ),
    }
