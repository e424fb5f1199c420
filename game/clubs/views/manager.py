"""The manager's forms and buttons."""

import re
from collections.abc import Callable
from functools import wraps

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import members_only
from accounts.models import Member
from game.clubs import actions
from game.clubs.actions import ClubReason
from game.clubs.models import MOST_MEMBERS, MOST_RUN, Club
from game.clubs.views.members import about_a_club, button
from game.codes import CODE_PATTERN
from game.http import MemberRequest, View, showing_refusal
from game.refusals import RefusedError, TableReason
from game.tables.views.joining import opens_a_table
from game.tournaments.forms import TournamentForm, clean_title
from game.tournaments.models import MOST_OPEN, Tournament

OWN_TOURNAMENTS_OFFERED = 10

_about_a_member = button(then="clubs:members")
_among_the_settings = button(then="clubs:settings")


class NewClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields: tuple[str, ...] = ("name",)

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])


class ClubForm(NewClubForm):
    class Meta(NewClubForm.Meta):
        fields = ("name", "is_open")


def _managers_page(view: Callable[[MemberRequest, Club], HttpResponse]) -> View:
    """For one who has handed it over, the club's page says so."""

    @about_a_club
    @wraps(view)
    def answer(request: MemberRequest, club: Club) -> HttpResponse:
        if club.manager_id == request.user.pk:
            return view(request, club)
        messages.error(request, RefusedError(ClubReason.NOT_MANAGER).message)
        return redirect(club)

    return answer


@members_only
@require_http_methods(["GET", "HEAD", "POST"])
@opens_a_table
def new(request: MemberRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusal(form):
            return redirect(actions.found(request.user, **form.cleaned_data))
    context = {"form": form, "most_run": MOST_RUN, "most_members": MOST_MEMBERS}
    return render(request, "clubs/new.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@_managers_page
def settings(request: MemberRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST) if request.method == "POST" else ClubForm(instance=club)
    if form.is_valid():
        with showing_refusal(form):
            actions.change_settings(club.pk, request.user, **form.cleaned_data)
            return redirect(club)
    of_no_club = request.user.organised.exclude(evening__counts=True).exclude(evening__club=club)
    of_season = club.evenings.filter(season=club.season).select_related("tournament")
    context = {
        "club": club,
        "form": form,
        "of_season": of_season.order_by("-pk"),
        "uncounted": of_no_club.order_by("-pk")[:OWN_TOURNAMENTS_OFFERED],
    }
    return render(request, "clubs/settings.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@opens_a_table
@_managers_page
def new_evening(request: MemberRequest, club: Club) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    if (form := TournamentForm(data, initial={"name": club.name})).is_valid():
        with showing_refusal(form):
            return redirect(actions.plan(club.pk, request.user, form.instance))
    context = {"club": club, "form": form, "most_open": MOST_OPEN}
    return render(request, "clubs/new_evening.html", context)


@require_POST
@members_only
@opens_a_table
def again(request: MemberRequest, code: str) -> HttpResponse:
    earlier = get_object_or_404(Tournament, code=code)
    with showing_refusal(request):
        return redirect(actions.again_next_week(earlier, request.user))
    return redirect(earlier)


@_among_the_settings
def take_in(request: MemberRequest, club: Club) -> None:
    actions.take_in(club.pk, request.user, _tournament(request))


@_among_the_settings
def take_out(request: MemberRequest, club: Club) -> None:
    actions.take_out(club.pk, request.user, _tournament(request))


@button()
def end_season(request: MemberRequest, club: Club) -> None:
    actions.end_season(club.pk, request.user)


@_about_a_member
def remove(request: MemberRequest, club: Club) -> None:
    actions.remove(club.pk, request.user, _member(request))


@_about_a_member
def let_back(request: MemberRequest, club: Club) -> None:
    actions.let_back(club.pk, request.user, _member(request))


@_about_a_member
def hand_over(request: MemberRequest, club: Club) -> None:
    actions.hand_over(club.pk, request.user, _member(request))


@button()
def close(request: MemberRequest, club: Club) -> HttpResponse:
    actions.close(club.pk, request.user)
    messages.success(request, _("This club has closed."))
    return redirect("clubs:list")


def _member(request: MemberRequest) -> Member:
    if member := Member.objects.named(request.POST.get("member", "").strip()).first():
        return member
    raise RefusedError(TableReason.NO_SUCH_MEMBER)


def _tournament(request: MemberRequest) -> Tournament:
    code = request.POST.get("tournament", "")
    if not re.fullmatch(CODE_PATTERN, code):
        raise BadRequest("No such tournament.")
    return get_object_or_404(Tournament, code=code)
