from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.actions.members import note_online
from accounts.models import Member
from game.engine.standings import STAKES
from game.forms.tables import LobbyFilterForm, stake_choices
from game.models import BotLevel, Player, Seat, Status, Table
from game.pages.catalogue import WELCOME
from game.pages.views import show
from game.views.context import daily_gold
from game.wording.games import modes

TABLES_LISTED = {Status.WAITING: 20, Status.PLAYING: 10}
SECONDS_SHARED = 1


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return show(request, WELCOME)
    member = request.user
    # The last stake that they played for, or at first the lowest, as far as their gold goes.
    gold = 0 if member.is_guest else member.wallet.balance
    at_most = min(request.session.get("stake", STAKES[1]), gold)
    context = {
        "modes": modes(),
        "stakes": stake_choices(),
        "stake": max(stake for stake in STAKES if stake <= at_most),
        "bot_levels": list(BotLevel),
        "bot_level": request.session.get("bot_level", BotLevel.MEDIUM),
        "daily_gold": daily_gold(member),
        "minutes_to_wait": Player.objects.minutes_to_wait(member),
    }
    _note_online(member)
    filters = LobbyFilterForm(request.GET)
    return render(request, "game/lobby.html", context | _tables(filters) | {"filters": filters})


@require_safe
@never_cache
def table_list(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that refreshes itself. All who look at the same tables share it."""
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh()
    _note_online(request.user)
    filters = LobbyFilterForm(request.GET)
    key = f"lobby:{get_language()}:{urlencode(filters.chosen())}"
    tables = cache.get_or_set(key, lambda: _tables(filters), SECONDS_SHARED)
    return render(request, "game/lobby/tables.html", tables)


def _note_online(member: Member) -> None:
    if member.fading_from_online:
        note_online([member.pk])


def _tables(filters: LobbyFilterForm) -> dict[str, Any]:
    """Nothing in it depends on who looks."""
    return {
        "waiting": _listing(Status.WAITING, filters),
        "playing": _listing(Status.PLAYING, filters),
        "online": Member.objects.online().count(),
    }


def _listing(status: Status, filters: LobbyFilterForm) -> dict[str, Any]:
    tables = filters.narrow(Table.objects.public(status))
    # By key alone, PostgreSQL would walk back through every closed table.
    newest = list(tables.order_by("-waiting_since", "-pk")[: TABLES_LISTED[status]])
    names: dict[int, dict[int, str | None]] = {table.pk: {} for table in newest}
    seats = Seat.objects.filter(table__in=newest)
    for table_id, position, name in seats.values_list("table", "position", "member__username"):
        names[table_id][position] = name

    def row(table: Table) -> dict[str, Any]:
        taken, positions = names[table.pk], table.game.every_seat
        # During a match, a bot plays on in a seat that its member has left.
        free = [status == Status.WAITING and position not in taken for position in positions]
        seats = list(zip(map(taken.get, positions), free, strict=True))
        return {
            "code": table.code,
            "stake": table.stake,
            "spectators": table.spectators,
            "has_room": any(free),
            "url": table.get_absolute_url(),
            "join_url": reverse("join", args=[table.code]),
            "summary": render_to_string(
                "game/lobby/summary.html", {"table": table, "seats": seats}
            ),
        }

    count = tables.count()
    return {"rows": list(map(row, newest)), "count": count, "unlisted": count - len(newest)}
