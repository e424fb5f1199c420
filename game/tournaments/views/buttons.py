"""The buttons and forms of a tournament's players and organiser."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.actions.members import keep_online
from accounts.guests import members_only, visitor_becomes_guest
from game.http import MemberRequest, View, button_about, button_login_required, showing_refusal
from game.moderation.views.conduct import report_title
from game.refusals import RefusedError
from game.tables.views.table import opens_a_table
from game.tournaments.actions import entrants, lifecycle, organising, rounds
from game.tournaments.actions.lifecycle import TournamentReason
from game.tournaments.forms import ButtonForm, TournamentForm
from game.tournaments.models import MOST_OPEN, Entrant, Tournament
from game.tournaments.scoreboard import Scoreboard
from game.tournaments.views import pages

_NOT_THEIRS = (TournamentReason.NOT_ORGANISER, TournamentReason.ENDED)


def _about_a_tournament(view: View) -> View:
    @wraps(view)
    def answer(request: HttpRequest, code: str) -> HttpResponse:
        return view(request, get_object_or_404(Tournament, code=code))

    return answer


button = partial(button_about, _about_a_tournament, "tournaments:page", _NOT_THEIRS)


def chosen(request: HttpRequest, field: str) -> int:
    """0, which names nothing, if the button sent none."""
    form = ButtonForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No such player or round.")
    return form.cleaned_data[field] or 0


# The buttons of a player.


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


# The organiser's form, list of players and buttons.


_about_a_player = button(then="tournaments:players")


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
@opens_a_table
def new(request: MemberRequest) -> HttpResponse:
    form = TournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            return redirect(organising.create(request.user, form.instance))
    return render(request, "tournaments/form.html", {"form": form, "most_open": MOST_OPEN})


def _organisers_page(view: Callable[[MemberRequest, Tournament], HttpResponse]) -> View:
    """For one who has handed it over, or once it has ended, the tournament's page says so."""

    @_about_a_tournament
    @wraps(view)
    def answer(request: MemberRequest, tournament: Tournament) -> HttpResponse:
        with showing_refusal(request):
            lifecycle.require_organiser(tournament, request.user)
            lifecycle.require_open(tournament)
            return view(request, tournament)
        return redirect(tournament)

    return answer


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@_organisers_page
def settings(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if tournament.rounds_begun:
        raise RefusedError(TournamentReason.BEGUN)
    planned = {"starts_at": tournament.starts_at}
    if request.method != "POST":
        form = TournamentForm.filled_from(tournament)
    elif (form := TournamentForm(request.POST, initial=planned)).is_valid():
        with showing_refusal(form):
            organising.change_settings(tournament.pk, request.user, form.instance)
            return redirect(tournament)
    return render(request, "tournaments/form.html", {"form": form, "tournament": tournament})


@button()
def start(request: MemberRequest, tournament: Tournament) -> None:
    rounds.start(tournament.pk, request.user, chosen(request, "round"))


@button()
def set_listed(request: MemberRequest, tournament: Tournament) -> None:
    organising.set_listed(tournament.pk, request.user, is_listed="is_listed" in request.POST)


@button()
def hold(request: MemberRequest, tournament: Tournament) -> None:
    organising.hold(tournament.pk, request.user)


@require_POST
@button_login_required
@_organisers_page
def tell_all(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    typed = request.POST.get("text", "")
    with showing_refusal(request):
        organising.tell_all(tournament.pk, request.user, typed)
        return redirect(tournament)
    return pages.show(request, tournament, unsent=typed)


@button()
def end(request: MemberRequest, tournament: Tournament) -> None:
    organising.end(tournament.pk, request.user, after_this_round="after_round" in request.POST)


@button()
def play_on(request: MemberRequest, tournament: Tournament) -> None:
    organising.play_on(tournament.pk, request.user)


@login_required
@require_safe
@never_cache
@_organisers_page
def players(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    board = Scoreboard(tournament)
    listed = [each for each in board.entrants.values() if each.state != Entrant.State.REPLACED]
    context = {
        "tournament": tournament,
        "listed": listed,
        "seated": set(tournament.seats_in_play().values_list("member", flat=True)),
        "substitutes": [each for each in board.playing if not each.has_sat],
        "alone": board.without_partner,
        "pairs": [team for team in board.teams.values() if len(team) > 1 and not team[1].has_sat],
        "heirs": [
            each
            for each in board.playing
            if each.member and not each.member.is_guest and each.member != request.user
        ],
    }
    return render(request, "tournaments/players.html", context)


@_about_a_player
def remove(request: MemberRequest, tournament: Tournament) -> None:
    """A page from before the round began has not said what "now" costs, and does not send it."""
    entrant, after_match = chosen(request, "entrant"), "now" not in request.POST
    entrants.remove(tournament.pk, request.user, entrant, after_match=after_match)


@_about_a_player
def take_back(request: MemberRequest, tournament: Tournament) -> None:
    entrants.take_back(tournament.pk, request.user, chosen(request, "entrant"))


@_about_a_player
def replace(request: MemberRequest, tournament: Tournament) -> None:
    both = chosen(request, "entrant"), chosen(request, "other")
    entrants.replace(tournament.pk, request.user, *both)
    messages.success(request, _("The substitute plays from the next round."))


@button()
def hand_over(request: MemberRequest, tournament: Tournament) -> None:
    organising.hand_over(tournament.pk, request.user, chosen(request, "entrant"))
