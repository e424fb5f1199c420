"""Where a member's friends are, as far as they let it be seen."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from accounts import compiled
from accounts.models import Member, Sanction
from accounts.models.friendships import circle_of, friends_of
from accounts.models.members import ONLINE_FOR
from game.friends.notices import Invitation
from game.inbox.models import Notice
from game.tables import listing
from game.tables.models import Kind, Seat, Status, Table

IN_THE_LOBBY = 20
AT_A_TABLE = (Status.PLAYING, Status.WAITING)


class Friend(NamedTuple):
    member: Member
    status: str  # here (at the viewer's table), playing, waiting, online or offline
    table: Table | None  # if the viewer may sit there, or watch
    has_room: bool
    is_invited: bool
    is_banned: bool


def whereabouts(viewer: Member, most: int | None = None) -> list[Friend]:
    """Those online come first. One who hides is offline, in the order too."""
    friends = _friends(viewer)[:most]
    statuses = list(map(_status, friends))
    seated = [f for f, status in zip(friends, statuses, strict=True) if status in AT_A_TABLE]
    tables = _public_tables({friend.table_id for friend in seated}) if seated else []
    rows = {
        row.table.pk: row
        for row in listing.rows_of(tables)
        if viewer.pk not in row.kept_apart | row.barred
    }
    found = []
    for friend, status in zip(friends, statuses, strict=True):
        row = rows.get(friend.table_id) if friend in seated else None
        has_room = row is not None and row.has_room_for(viewer)
        shown = row.table if row and (has_room or row.table.spectators) else None
        found.append(Friend(friend, status, shown, has_room, friend.is_invited, friend.is_banned))
    return found


@compiled.objects
def _friends(viewer: Member) -> QuerySet[Any]:
    own_table = Seat.objects.in_use().filter(member=viewer)
    at_table = Seat.objects.present().filter(member=OuterRef("pk"), table__status__in=AT_A_TABLE)
    invitations = Notice.objects.telling(Invitation).alerting().standing().filter(sender=viewer)
    bans = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN)
    seen_lately = Q(seen_at__isnull=False, seen_at__gt=compiled.now() - ONLINE_FOR)
    return (
        friends_of(viewer)
        .only("username", "avatar", "is_bot_account")
        .annotate(
            table_id=F("seat__table"),
            table_status=Subquery(at_table.values("table__status")),
            is_banned=Exists(bans.filter(member=OuterRef("pk"))),
            shows_online=Q(hides_online=False, is_banned=False) & seen_lately,
            is_here=Exists(own_table.filter(table=OuterRef("seat__table"))),
            is_invited=Exists(invitations.filter(member=OuterRef("pk"))),
        )
        .order_by("-shows_online", "name_key")
    )


@compiled.objects
def _public_tables(keys: Collection[int]) -> QuerySet[Table]:
    """A private table's link is the way to its seats, so only an invitation gives it."""
    return Table.objects.filter(pk__among=keys, kind=Kind.PUBLIC)


def _status(friend: Any) -> str:
    if friend.is_here or not friend.shows_online:
        return "here" if friend.is_here else "offline"
    return str(friend.table_status or "online")


# The switch that every board has. templates/friends/filter.html draws it.


def circle(request: HttpRequest) -> QuerySet[Member] | None:
    """The viewer and their friends, or None for a board of everyone."""
    viewer = request.user
    if request.GET.get("friends") == "1" and viewer.is_authenticated and viewer.can_have_friends:
        return circle_of(viewer)
    return None
