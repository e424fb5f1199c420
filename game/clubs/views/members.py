"""A club as its members and visitors see it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.db.models import BigIntegerField, Count, F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import members_only
from accounts.models import Member
from game.clubs import actions
from game.clubs.actions import ClubReason
from game.clubs.models import Club
from game.engine.tournament.season import Finish, season_table
from game.http import MemberRequest, View, button_about
from game.moderation.views.access import staff_only
from game.moderation.views.conduct import report_title
from game.tournaments.models import Entrant, Tournament

ON_A_PAGE = 50


# What anyone may press on a club's page.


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


@require_safe
def own_clubs(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.none()
    if request.user.is_authenticated:
        clubs = (
            Club.objects.filter(pk__in=request.user.memberships.current().values("club"))
            .annotate(size=Count("memberships", filter=Q(memberships__is_removed=False)))
            .order_by("pk")
        )
    return render(request, "clubs/list.html", {"clubs": clubs})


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
    context = {
        "club": club,
        "is_welcome": True,
        "is_in": current.filter(member=request.user.pk).exists(),
        "manages": club.manager_id == request.user.pk,
        "size": current.count(),
        "invitation": f"{club}\n{request.build_absolute_uri(club.get_absolute_url())}",
        "coming": evenings.open().annotate(playing=playing),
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
