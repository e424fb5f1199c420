"""The lobby and the page of all tables. game/tables/watched.py keeps their lists fresh."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import compiled
from accounts.actions.members import keep_online
from accounts.models import Member
from game import signals
from game.engine.match import PRACTICE_LENGTH
from game.engine.standings import HIGHEST_STAKE_WITH_BOTS, STAKES
from game.http import MemberRequest
from game.matches.models import minutes_to_wait
from game.tables import listing
from game.tables.company import usual_game
from game.tables.context import daily_gold
from game.tables.forms import SOLO_LENGTHS, LobbyFilterForm, stake_choices
from game.tables.models import MOST_UNFINISHED, BotLevel, Competition, Seat, Status, Table
from game.wording.games import modes

ROWS_IN_THE_LOBBY = 3  # lobby.css keeps room for as many, so that nothing below them moves


def lobby(request: HttpRequest) -> HttpResponse:
    """The home page of whoever is logged in."""
    assert request.user.is_authenticated
    member, session = request.user, request.session
    keep_online(member)
    mode, stake = usual_game(member)
    gold = 0 if member.is_guest else member.wallet.balance
    unfinished = _unfinished(member)
    context = {
        "unfinished": unfinished,
        "solo_is_full": sum(not table.competition for table in unfinished) >= MOST_UNFINISHED,
        "most_unfinished": MOST_UNFINISHED,
        "modes": modes(),
        "usual_mode": mode,
        "stakes": stake_choices,
        "highest_stake": max(each for each in STAKES if each <= gold),
        "usual_stake": stake,
        "bots_stake": HIGHEST_STAKE_WITH_BOTS,
        "bot_levels": list(BotLevel),
        "bot_level": session.get("bot_level", BotLevel.MEDIUM),
        "solo_lengths": SOLO_LENGTHS,
        "solo_length": session.get("solo_length", PRACTICE_LENGTH),
        "daily_gold": daily_gold(member),
        # It is asked only when it may be why their usual stake is not offered.
        "minutes_to_wait": stake < member.usual_stake and minutes_to_wait(member),
    }
    signals.showing_lobby.send(Member, member=member, context=context)
    return render(request, "tables/lobby.html", context | best_few(member, listing.current()))


@compiled.objects
def _unfinished(member: Member) -> QuerySet[Table]:
    alone = Table.objects.unfinished_alone_by(member).exclude(competition=Competition.DAILY)
    return alone.order_by("-changed_at")


@login_required
@require_safe
@never_cache
def all_tables(request: MemberRequest) -> HttpResponse:
    keep_online(request.user)
    filters = LobbyFilterForm(request.GET)
    context = all_that_match(request.user, listing.current(filters), filters)
    return render(request, "tables/all_tables.html", context)


def sitters(table: Table, seats: Iterable[Seat]) -> list[tuple[str | None, bool]]:
    """By seat: a member's name, and whether it is free. With neither, it is a bot's."""
    names = {seat.position: seat.member.username if seat.member else None for seat in seats}
    # During a match, a bot plays on in a seat that its member has left.
    return [
        (names.get(position), position not in names and table.status != Status.PLAYING)
        for position in table.game.every_seat
    ]


def best_few(member: Member, found: listing.Listing) -> dict[str, Any]:
    offers = found.people_for(member)[:ROWS_IN_THE_LOBBY]
    return {"offers": offers, "online": found.online, "most_rows": ROWS_IN_THE_LOBBY}


def all_that_match(
    member: Member, found: listing.Listing, filters: LobbyFilterForm
) -> dict[str, Any]:
    return {"offers": found.tables_for(member), "unlisted": found.unlisted, "filters": filters}
