"""Where a member's friends are, as far as they let it be seen."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member, Sanction
from accounts.models.friendships import circle_of, friends_of
from accounts.models.members import ONLINE_FOR
from game.friends.notices import Invitation
from game.inbox.models import Notice
from game.tables.models import Kind, Seat, Status, Table

IN_THE_LOBBY = 20


class Friend(NamedTuple):
    member: Member
    status: str  # here (at the viewer's table), playing, waiting, online or offline
    watchable: Table | None
    is_invited: bool
    is_banned: bool


def whereabouts(viewer: Member, most: int | None = None) -> list[Friend]:
    """Those online come first. One who hides is offline, in the order too."""
    own_table = Seat.objects.filter(member=viewer).values("table")
    # A private table's link is the way to its seats, so only an invitation gives it.
    open_tables = Table.objects.filter(kind=Kind.PUBLIC, spectators=True).welcoming(viewer)
    invitations = Notice.objects.telling(Invitation).alerting().standing().filter(sender=viewer)
    bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)
    seen_lately = Q(seen_at__isnull=False, seen_at__gt=timezone.now() - ONLINE_FOR)
    friends = (
        friends_of(viewer)
        .select_related("seat__table")
        .annotate(
            is_banned=Exists(bans.filter(member=OuterRef("pk"))),
            shows_online=Q(hides_online=False, is_banned=False) & seen_lately,
            is_here=Exists(own_table.filter(table=OuterRef("seat__table"))),
            is_watchable=Exists(open_tables.filter(pk=OuterRef("seat__table"))),
            is_invited=Exists(invitations.filter(member=OuterRef("pk"))),
        )
        .order_by("-shows_online", "name_key")
    )
    found = []
    for friend in friends[:most]:
        status = "here" if friend.is_here else _status(friend) if friend.shows_online else "offline"
        is_watchable = friend.is_watchable and status in ("playing", "waiting")
        table = friend.seat.table if is_watchable else None
        found.append(Friend(friend, status, table, friend.is_invited, friend.is_banned))
    return found


def _status(friend: Member) -> str:
    seat: Seat | None = getattr(friend, "seat", None)
    if seat and seat.is_present and seat.table.status in (Status.PLAYING, Status.WAITING):
        return seat.table.status
    return "online"


# The switch that every board has. templates/friends/filter.html draws it.


def circle(request: HttpRequest) -> QuerySet[Member] | None:
    """The viewer and their friends, or None for a board of everyone."""
    viewer = request.user
    if request.GET.get("friends") == "1" and viewer.is_authenticated and viewer.can_have_friends:
        return circle_of(viewer)
    return None
