"""The buttons of a player, and of a moderator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions.members import keep_online
from accounts.guests import visitor_becomes_guest
from game.http import MemberRequest
from game.moderation.views.access import staff_only
from game.moderation.views.conduct import report_title
from game.tournaments.actions import entrants, organising
from game.tournaments.models import Tournament
from game.tournaments.views.buttons import button, chosen


def _has_room(request: HttpRequest, code: str) -> bool:
    found = Tournament.objects.filter(code=code).first()
    return bool(found and found.has_rounds_left and found.entrants.playing().count() < found.places)


@require_POST
@visitor_becomes_guest(when=_has_room)
def join(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:  # Its page says that there is no room.
        return redirect(get_object_or_404(Tournament, code=code))
    return _join(request, code=code)


@button()
def _join(request: MemberRequest, tournament: Tournament) -> None:
    keep_online(request.user)  # first, or the organiser's page would show them as not here
    entrants.join(tournament.pk, request.user)


@require_safe
@never_cache
def own_table(request: HttpRequest, code: str) -> HttpResponse:
    """Or the tournament's page, for one who has no match under way."""
    tournament = get_object_or_404(Tournament, code=code)
    seat = tournament.seats_in_play().filter(member=request.user.pk).first()
    return redirect(seat.table if seat else tournament)


@button()
def withdraw(request: MemberRequest, tournament: Tournament) -> None:
    entrants.withdraw(tournament.pk, request.user)


@button()
def pair_up(request: MemberRequest, tournament: Tournament) -> None:
    pair = chosen(request, "entrant"), chosen(request, "other")
    entrants.pair_up(tournament.pk, request.user, *pair)


@button()
def part(request: MemberRequest, tournament: Tournament) -> None:
    entrants.part(tournament.pk, request.user, chosen(request, "entrant"))


@button()
def report(request: MemberRequest, tournament: Tournament) -> None:
    report_title(request, tournament.named_by, tournament.name, tournament.get_absolute_url())


@staff_only
@button()
def remove_name(request: MemberRequest, tournament: Tournament) -> None:
    organising.remove_name(tournament.pk, request.user)
