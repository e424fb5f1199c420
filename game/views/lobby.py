from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.actions import note_online
from accounts.models import Member
from game.forms import LobbyFilterForm
from game.models import Mode, Status, Table

TABLES_LISTED = 20


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "game/welcome.html")
    return render(
        request, "game/lobby.html", {"modes": list(Mode), **_lobby(request, request.user)}
    )


@require_safe
@never_cache
def table_list(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that refreshes itself."""
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh()
    return render(request, "game/lobby/tables.html", _lobby(request, request.user))


def _lobby(request: HttpRequest, member: Member) -> dict[str, Any]:
    note_online([member.pk])
    filters = LobbyFilterForm(request.GET)

    def listing(status: Status) -> dict[str, Any]:
        tables = filters.narrow(Table.objects.public(status))
        newest = list(tables.order_by("-pk").with_seats()[:TABLES_LISTED])
        count = tables.count()
        return {"tables": newest, "count": count, "unlisted": count - len(newest)}

    return {
        "filters": filters,
        "waiting": listing(Status.WAITING),
        "playing": listing(Status.PLAYING),
        "online": Member.objects.online().count(),
    }
