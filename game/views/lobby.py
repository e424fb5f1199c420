from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.actions.members import note_online
from accounts.models import Member
from game.engine.seats import SEATS
from game.engine.standings import STAKES
from game.forms.tables import LobbyFilterForm, stake_choices
from game.models import BotLevel, Mode, Player, Seat, Status, Table
from game.pages.catalogue import WELCOME
from game.pages.views import show
from game.views.context import daily_gold

TABLES_LISTED = {Status.WAITING: 20, Status.PLAYING: 10}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return show(request, WELCOME)
    member = request.user
    # The last stake that they played for, or at first the lowest, as far as their gold goes.
    at_most = min(request.session.get("stake", STAKES[1]), member.wallet.balance)
    context = {
        "modes": list(Mode),
        "stakes": stake_choices(),
        "stake": max(stake for stake in STAKES if stake <= at_most),
        "bot_levels": list(BotLevel),
        "bot_level": request.session.get("bot_level", BotLevel.MEDIUM),
        "daily_gold": daily_gold(member),
        "minutes_to_wait": Player.objects.minutes_to_wait(member),
    }
    return render(request, "game/lobby.html", context | _lobby(request, member))


@require_safe
@never_cache
def table_list(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that refreshes itself."""
    if not request.user.is_authenticated:
        return HttpResponseClientRefresh()
    return render(request, "game/lobby/tables.html", _lobby(request, request.user))


def _lobby(request: HttpRequest, member: Member) -> dict[str, Any]:
    if member.fading_from_online:
        note_online([member.pk])
    filters = LobbyFilterForm(request.GET)

    return {
        "filters": filters,
        "waiting": _listing(Status.WAITING, filters),
        "playing": _listing(Status.PLAYING, filters),
        "online": Member.objects.online().count(),
    }


def _listing(status: Status, filters: LobbyFilterForm) -> dict[str, Any]:
    """Every member in the lobby asks for this every few seconds, so seats come as plain values."""
    tables = filters.narrow(Table.objects.public(status))
    # By key alone, PostgreSQL would walk back through every closed table.
    newest = list(tables.order_by("-waiting_since", "-pk")[: TABLES_LISTED[status]])
    names: dict[int, dict[int, str | None]] = {table.pk: {} for table in newest}
    seats = Seat.objects.filter(table__in=newest)
    for table_id, position, name in seats.values_list("table", "position", "member__username"):
        names[table_id][position] = name

    def row(table: Table) -> dict[str, Any]:
        taken = names[table.pk]
        # During a match, a bot plays on in a seat that its member has left.
        free = [status == Status.WAITING and position not in taken for position in SEATS]
        seats = list(zip(map(taken.get, SEATS), free, strict=True))
        return {"table": table, "seats": seats, "has_room": any(free)}

    count = tables.count()
    return {"rows": list(map(row, newest)), "count": count, "unlisted": count - len(newest)}
