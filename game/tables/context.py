from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Member
from game.tables.models import Kind, Seat, Status, Table, silence_limit


def table_of(request: HttpRequest) -> Table | None:
    """Where the member sits, unless the match there is over and they want no other."""
    user = getattr(request, "user", None)  # An error page can come before the login is known.
    if user is None or not user.is_authenticated:
        return None
    seat = Seat.objects.in_use().filter(member=user).select_related("table").first()
    return seat.table if seat else None


def own_table(request: HttpRequest) -> dict[str, Any]:
    """So that every page can lead back to it."""
    return {"own_table": SimpleLazyObject(lambda: table_of(request))}


def held_seat(request: HttpRequest) -> dict[str, Any]:
    """For the pages about a match, which a player reads before deciding to play again.

    Nobody else can take a solo table's seat, or ask for a rematch there, so that needs no holding.
    """
    if not request.user.is_authenticated:
        return {}
    finished = Table.objects.filter(status=Status.FINISHED, seats__member=request.user)
    table = finished.exclude(kind=Kind.PRACTICE).first()
    return {"finished_table": table, "silence_limit": silence_limit().total_seconds() * 1000}


def daily_gold(member: Member) -> int:
    """What the member could claim now."""
    return 0 if member.is_guest else member.wallet.daily_gold()
