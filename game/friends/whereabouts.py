"""Where a member's friends are, as far as they let it be seen."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member, Sanction
from accounts.models.friendships import circle_of, friends_of
from accounts.models.members import ONLINE_FOR
from game.friends.notices import Invitation
from game.inbox.models import Notice
from game.matches.models import Player
from game.tables.models import Kind, Seat, Status, Table

IN_THE_LOBBY = 20


class Friend(NamedTuple):
    member: Member
    status: str  # here (at the viewer's table), playing, waiting, online or offline
    table: Table | None  # if the viewer may sit there, or watch
    has_room: bool
    is_invited: bool
    is_banned: bool


def whereabouts(viewer: Member, most: int | None = None) -> list[Friend]:
    """Those online come first. One who hides is offline, in the order too."""
    in_use = ~Q(table__status=Status.FINISHED) | Q(wants_rematch=True)
    own_table = Seat.objects.filter(in_use, member=viewer).values("table")
    # A private table's link is the way to its seats, so only an invitation gives it.
    open_tables = Table.objects.filter(kind=Kind.PUBLIC).welcoming(viewer)
    viewer_played = Player.objects.filter(member=viewer, match__table__status=Status.PLAYING)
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
            is_open=Exists(open_tables.filter(pk=OuterRef("seat__table"))),
            has_left=Exists(viewer_played.filter(match=OuterRef("seat__table__match"))),
            is_invited=Exists(invitations.filter(member=OuterRef("pk"))),
        )
        .order_by("-shows_online", "name_key")
    )
    statuses = {friend: _status(friend) for friend in friends[:most]}
    tables = {
        friend: friend.seat.table
        for friend, status in statuses.items()
        if friend.is_open and status in ("playing", "waiting")
    }
    prefetch_related_objects(list(tables.values()), "seats")
    found = []
    for friend, status in statuses.items():
        table = tables.get(friend)
        has_room = bool(table and not friend.has_left and table.seats_on_offer(table.seats.all()))
        shown = table if table and (has_room or table.spectators) else None
        found.append(Friend(friend, status, shown, has_room, friend.is_invited, friend.is_banned))
    return found


def _status(friend: Any) -> str:
    if friend.is_here or not friend.shows_online:
        return "here" if friend.is_here else "offline"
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
