"""A club's pages, and the buttons and forms of its members and its manager."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import BigIntegerField, Count, F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import members_only
from accounts.models import Member
from game.clubs import actions, public
from game.clubs.actions import ClubReason
from game.clubs.models import MOST_MEMBERS, MOST_RUN, Club
from game.codes import CODE_PATTERN
from game.engine.tournament.ranking import Finish, season_table
from game.http import MemberRequest, View, button_about, showing_refusal
from game.moderation.views.access import staff_only
from game.moderation.views.conduct import report_title
from game.refusals import RefusedError, TableReason
from game.tables.views.table import opens_a_table
from game.tournaments.forms import TournamentForm, clean_title
from game.tournaments.models import MOST_OPEN, Entrant, Tournament

ON_A_PAGE = 50

OWN_TOURNAMENTS_OFFERED = 10


def about_a_club(view: Callable[..., HttpResponse]) -> View:
    """The view gets the club. Links and open pages outlive one that has closed."""

    @wraps(view)
    def answer(request: HttpRequest, code: str) -> HttpResponse:
        if club := Club.objects.select_related("manager").filter(code=code).first():
            return view(request, club)
        return render(request, "clubs/gone.html", status=HTTPStatus.NOT_FOUND)

    return answer


button = partial(button_about, about_a_club, "clubs:page", [ClubReason.NOT_MANAGER])


@members_only
@button()
def join(request: MemberRequest, club: Club) -> None:
    actions.join(club.pk, request.user)


@button()
def leave(request: MemberRequest, club: Club) -> HttpResponse:
    actions.leave(club.pk, request.user)
    return redirect("clubs:list")


@button()
def report(request: MemberRequest, club: Club) -> None:
    report_title(request, club.named_by, club.name, club.get_absolute_url())


@staff_only
@button()
def remove_name(request: MemberRequest, club: Club) -> None:
    actions.remove_name(club.pk, request.user)


@staff_only
@button()
def keep_off_list(request: MemberRequest, club: Club) -> None:
    actions.keep_off_list(club.pk, request.user, off="undo" not in request.POST)


@require_safe
def own_clubs(request: HttpRequest) -> HttpResponse:
    viewer, own = None, Club.objects.none()
    if request.user.is_authenticated:
        viewer = request.user
        own = public.with_sizes().filter(pk__in=viewer.memberships.current().values("club"))
    others = [each for each in public.open_clubs(viewer) if each not in own]
    context = {"clubs": sorted(own, key=lambda each: each.pk), "listed_clubs": others}
    return render(request, "clubs/list.html", context)


@require_safe
@never_cache
@about_a_club
def club(request: HttpRequest, club: Club) -> HttpResponse:
    if not club.welcomes(request.user.pk):
        is_removed = club.memberships.filter(member=request.user.pk).exists()
        return render(request, "clubs/page.html", {"club": club, "is_removed": is_removed})
    # Each season is a page of one, so that a number that is none leads to the latest.
    seasons = Paginator(range(1, club.season + 1), 1)
    season = seasons.get_page(request.GET.get("season") or club.season)
    current = club.memberships.current()
    evenings = (
        Tournament.objects.filter(evening__club=club, evening__counts=True)
        .annotate(date=Coalesce("starts_at", "created_at"))
        .order_by("date", "pk")
    )
    playing = Count("entrants", filter=Q(entrants__state=Entrant.State.PLAYING))
    past = evenings.filter(evening__season=season.number, finished_at__isnull=False).reverse()
    is_in, coming = current.filter(member=request.user.pk).exists(), evenings.open()
    if club.is_listed and not is_in:  # To list a club gives away no link that can be joined.
        coming = coming.filter(is_listed=True)
    context = {
        "club": club,
        "is_welcome": True,
        "is_in": is_in,
        "manages": club.manager_id == request.user.pk,
        "size": current.count(),
        "invitation": f"{club}\n{request.build_absolute_uri(club.get_absolute_url())}",
        "coming": coming.annotate(playing=playing),
        "season": season,
        **_results(request, list(past)),
    }
    return render(request, "clubs/page.html", context)


def _results(request: HttpRequest, past: list[Tournament]) -> dict[str, Any]:
    finishes = defaultdict[int, list[Finish]](list)
    placed = Entrant.objects.filter(tournament__in=past, place__isnull=False).order_by("pk")
    # One whose account has gone keeps their line, under a key that no member has.
    who = Coalesce("member", -F("former_key"), output_field=BigIntegerField())
    for evening, player, place, points in placed.values_list("tournament", who, "place", "points"):
        finishes[evening].append(Finish(player, place or 0, points or 0))
    winners = defaultdict[int, list[Entrant]](list)
    for entrant in placed.filter(place=1).select_related("member"):
        winners[entrant.tournament_id].append(entrant)

    lines = season_table(finishes.values())
    page = Paginator(lines, ON_A_PAGE).get_page(request.GET.get("page"))
    players = Member.objects.in_bulk([line.player for line in page])
    return {
        "past": [(each, len(finishes[each.pk]), winners[each.pk]) for each in past],
        "page": page,
        "lines": [(line, players.get(line.player)) for line in page],
        "own_line": next((line for line in lines if line.player == request.user.pk), None),
    }


@require_safe
@never_cache
@about_a_club
def members(request: HttpRequest, club: Club) -> HttpResponse:
    if not club.welcomes(request.user.pk):
        return redirect(club)
    manages = club.manager_id == request.user.pk
    listed = club.memberships.all() if manages else club.memberships.current()
    listed = listed.select_related("member").order_by("is_removed", "pk")
    page = Paginator(listed, ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clubs/members.html", {"club": club, "manages": manages, "page": page})


# The manager's forms and buttons.


_about_a_member = button(then="clubs:members")
_among_the_settings = button(then="clubs:settings")


class NewClubForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Club
        fields: tuple[str, ...] = ("name", "is_listed")
        help_texts: ClassVar = {
            "is_listed": gettext_lazy("Anyone can then see its members and results, and join.")
        }

    def clean_name(self) -> str:
        return clean_title(self.cleaned_data["name"])


class ClubForm(NewClubForm):
    class Meta(NewClubForm.Meta):
        fields = ("name", "is_open", "is_listed")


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
