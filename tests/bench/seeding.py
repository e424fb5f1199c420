"""Members and tables for a scratch site, made through `Site.call`.

Signing up is slow on purpose, so these members come logged in.
"""

import math
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import Member
from game.engine.live.autoplay import play_on
from game.engine.moves import Move
from game.engine.views import DealView
from game.matches.actions import play
from game.matches.models import Match
from game.tables.actions import lobby
from game.tables.models import Table


@transaction.atomic
def members(count: int) -> list[tuple[str, str]]:
    """The name and the session key of each."""
    return [(member.username, log_in(member)) for member in new_members(count)]


def tables(plans: list[tuple[int, dict[str, Any]]]) -> list[tuple[str, list[str]]]:
    """For each (members, settings): a table's code and its members' session keys, host first."""

    @transaction.atomic
    def seat(count: int, choices: dict[str, Any]) -> tuple[str, list[str]]:
        host, *others = seated = new_members(count)
        table = lobby.open_table(host, Table(**choices))
        for member in others:
            lobby.join(table.pk, member)
        return table.code, list(map(log_in, seated))

    return [seat(*plan) for plan in plans]


def new_members(count: int) -> list[Member]:
    first = Member.objects.count()
    return [Member.objects.create_user(f"Oyuncu{first + n}") for n in range(count)]


def log_in(member: Member) -> str:
    client = Client()
    client.force_login(member)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def play_ahead(match: Match, choose: Callable[[DealView], Move], moves: float = math.inf) -> None:
    """In one commit, and without the pauses: to the first turn after so many moves, or the end."""
    outcome = play_on(match.state, lambda state, seat: choose(state.deal_view(seat)), moves=moves)
    play.commit(match, outcome, timezone.now())
