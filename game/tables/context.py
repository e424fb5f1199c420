from collections.abc import Collection
from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import compiled
from accounts.models import Member
from game.tables.models import Kind, Seat, Status, Table, silence_limit


def table_of(request: HttpRequest) -> Table | None:
    """Where the member sits, unless the match there is over and they want no other."""
    user = getattr(request, "user", None)  # An error page can come before the login is known.
    if user is None or not user.is_authenticated:
        return None
    return next(iter(tables_of([user])), None)


@compiled.objects
def tables_of(members: Collection[Member | int]) -> QuerySet[Any]:
    """One for each of their seats that is in use, with its `sitter`'s key."""
    in_use = Seat.objects.in_use().filter(member__among=members)
    return Table.objects.filter(seats__in=in_use).annotate(sitter=F("seats__member"))


def own_table(request: HttpRequest) -> dict[str, Any]:
    """So that every page can lead back to it."""
    return {"own_table": SimpleLazyObject(lambda: table_of(request))}


def held_seat(request: HttpRequest) -> dict[str, Any]:
    """For the pages about a match, which a player reads before deciding to play again.

    Nobody else can take a solo table's seat, or ask for a rematch there, so that needs no holding.
    """
    if not request.user.is_authenticated:
        return {}
    table = next(iter(_finished_table_of(request.user)), None)
    return {"finished_table": table, "silence_limit": silence_limit().total_seconds() * 1000}


@compiled.objects
def _finished_table_of(member: Member) -> QuerySet[Table]:
    finished = Table.objects.filter(status=Status.FINISHED, seats__member=member)
    return finished.exclude(kind=Kind.PRACTICE)


def daily_gold(member: Member) -> int:
    """What the member could claim now."""
    return 0 if member.is_guest else member.wallet.daily_gold()
