from collections import defaultdict
from collections.abc import Iterable
from http import HTTPStatus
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

from accounts.actions.members import keep_online
from accounts.models import Member
from game import signals
from game.engine.match import PRACTICE_LENGTH
from game.engine.standings import STAKES
from game.matches.models import Player
from game.tables.actions.matchmaking import waiting_for_gold
from game.tables.context import daily_gold
from game.tables.forms import SOLO_LENGTHS, LobbyFilterForm, stake_choices
from game.tables.models import MOST_UNFINISHED, BotLevel, Competition, Seat, Status, Table
from game.wording.games import modes

TABLES_LISTED = {Status.WAITING: 20, Status.PLAYING: 10}
SECONDS_SHARED = 1


def lobby(request: HttpRequest) -> HttpResponse:
    """The home page of whoever is logged in."""
    assert request.user.is_authenticated
    member, session = request.user, request.session
    keep_online(member)
    filters = LobbyFilterForm(request.GET)
    # The last stake that they played for, as far as their gold goes.
    at_most = min(session.get("stake", 0), 0 if member.is_guest else member.wallet.balance)
    alone = Table.objects.unfinished_alone_by(member).exclude(competition=Competition.DAILY)
    unfinished = list(alone.order_by("-changed_at"))
    context = {
        "unfinished": unfinished,
        "solo_is_full": sum(not table.competition for table in unfinished) >= MOST_UNFINISHED,
        "most_unfinished": MOST_UNFINISHED,
        "modes": modes(),
        "stakes": stake_choices(),
        "stake": max(stake for stake in STAKES if stake <= at_most),
        "bot_levels": list(BotLevel),
        "bot_level": session.get("bot_level", BotLevel.MEDIUM),
        "solo_lengths": SOLO_LENGTHS,
        "solo_length": session.get("solo_length", PRACTICE_LENGTH),
        "daily_gold": daily_gold(member),
        "minutes_to_wait": Player.objects.minutes_to_wait(member),
        "filters": filters,
    }
    signals.showing_lobby.send(Member, member=member, context=context)
    return render(request, "tables/lobby.html", context | _tables(filters))


@require_safe
@never_cache
def table_list(request: HttpRequest) -> HttpResponse:
    """The part of the lobby that refreshes itself. All who look at the same tables share it."""
    if not request.user.is_authenticated:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # The page reloads.
    keep_online(request.user)
    filters = LobbyFilterForm(request.GET)
    key = f"lobby:{get_language()}:{urlencode(filters.chosen())}"
    tables = cache.get_or_set(key, lambda: _tables(filters), SECONDS_SHARED)
    return render(request, "tables/lobby/refresh.html", tables)


def sitters(table: Table, seats: Iterable[Seat]) -> list[tuple[str | None, bool]]:
    """By seat: a member's name, and whether it is free. With neither, it is a bot's."""
    names = {seat.position: seat.member.username if seat.member else None for seat in seats}
    # During a match, a bot plays on in a seat that its member has left.
    return [
        (names.get(position), position not in names and table.status != Status.PLAYING)
        for position in table.game.every_seat
    ]


def _tables(filters: LobbyFilterForm) -> dict[str, Any]:
    """Nothing in it depends on who looks."""
    listed, counts = [], {}
    for status, most in TABLES_LISTED.items():
        tables = filters.narrow(Table.objects.public(status))
        # By key alone, PostgreSQL would walk back through every closed table.
        listed += list(tables.order_by("-waiting_since", "-pk")[:most])
        counts[status.value] = tables.count()
    return {
        "rows": _rows(listed),
        "counts": counts,
        "unlisted": sum(counts.values()) - len(listed),
        "online": Member.objects.online().count(),
        "waiting_for_gold": list(waiting_for_gold().items()),
    }


def _rows(tables: list[Table]) -> list[dict[str, Any]]:
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(table__in=tables).select_related("member"):
        seats[seat.table_id].append(seat)
    # Those whom a host removed, and those who left the match that is under way.
    shut_out: dict[int, set[int]] = defaultdict(set)
    barred = Table.barred.through.objects.filter(table__in=tables).values_list("table", "member")
    running = [table.match_id for table in tables if table.status == Status.PLAYING]
    played = Player.objects.filter(match__in=running).values_list("match__table", "member")
    for table_id, member_id in barred.union(played):
        shut_out[table_id].add(member_id)

    def row(table: Table) -> dict[str, Any]:
        summary = {"table": table, "sitters": sitters(table, seats[table.pk])}
        return {
            "code": table.code,
            "stake": table.stake,
            "spectators": table.spectators,
            "playing": table.status == Status.PLAYING,
            "has_room": bool(table.seats_on_offer(seats[table.pk])),
            "shut_out": shut_out[table.pk],
            "url": table.get_absolute_url(),
            "join_url": reverse("join", args=[table.code]),
            "summary": render_to_string("tables/lobby/summary.html", summary),
        }

    return list(map(row, tables))
