"""Staff's buttons on a tournament's page."""

from game.http import MemberRequest
from game.moderation.views.access import staff_only
from game.tournaments.actions import organising, overseeing
from game.tournaments.models import Tournament
from game.tournaments.views.buttons import button, chosen


@staff_only
@button()
def remove_name(request: MemberRequest, tournament: Tournament) -> None:
    organising.remove_name(tournament.pk, request.user)


@staff_only
@button()
def keep_off_list(request: MemberRequest, tournament: Tournament) -> None:
    overseeing.keep_off_list(tournament.pk, request.user, off="undo" not in request.POST)


@staff_only
@button()
def call_off(request: MemberRequest, tournament: Tournament) -> None:
    overseeing.call_off(tournament.pk, request.user)


@staff_only
@button()
def set_removed(request: MemberRequest, tournament: Tournament) -> None:
    entrant, removed = chosen(request, "entrant"), "undo" not in request.POST
    overseeing.set_removed(tournament.pk, request.user, entrant, removed=removed)
