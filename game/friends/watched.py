"""The cards of a member's friends, in the lobby."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from accounts import compiled
from accounts.models import Friendship, Member
from game.friends.notices import Invitation
from game.inbox.models import Notice
from game.sockets.watching import Topic, Values, Watch, members_of, stamp
from game.tables.models import Kind, Seat


def friends(watches: Collection[Watch]) -> Values:
    stamps = cards_stamps(members_of(watches))
    return {watch: stamps[watch.member_id] for watch in watches if watch.member_id}


def cards_stamps(viewers: Collection[int]) -> dict[int, str]:
    """They tell no more than the cards do: nothing of one who hides, or of a private table."""
    circles: dict[int, set[int]] = defaultdict(set)
    for asker, asked in _friendships(viewers):
        circles[asker].add(asked)
        circles[asked].add(asker)
    everyone = {key for viewer in viewers for key in circles[viewer]}
    doing = {
        key: (table_id, version) if kind == Kind.PUBLIC else status
        for key, kind, status, table_id, version in (_online(everyone) if everyone else ())
    }
    invited: dict[int, set[int]] = defaultdict(set)
    for sender, key in _invitations(viewers) if everyone else ():
        invited[sender].add(key)
    return {
        viewer: stamp(
            [(key, doing.get(key, ""), key in invited[viewer]) for key in sorted(circles[viewer])]
        )
        for viewer in viewers
    }


@compiled.rows
def _friendships(viewers: Collection[int]) -> QuerySet[Friendship, Any]:
    pairs = Friendship.objects.filter(state=Friendship.State.ACCEPTED).values_list("asker", "asked")
    return pairs.filter(asker__among=viewers).union(pairs.filter(asked__among=viewers), all=True)


@compiled.rows
def _online(keys: Collection[int]) -> QuerySet[Member, Any]:
    """With the table at which each is present, if any."""
    seat = Seat.objects.present().filter(member=OuterRef("pk"))
    table = (
        Subquery(seat.values(f"table__{each}")) for each in ("kind", "status", "pk", "version")
    )
    shown = Member.objects.online().filter(pk__among=keys, hides_online=False)
    return shown.values_list("pk", *table)


@compiled.rows
def _invitations(viewers: Collection[int]) -> QuerySet[Notice, Any]:
    standing = Notice.objects.telling(Invitation).alerting().standing()
    return standing.filter(sender__among=viewers).values_list("sender", "member")


TOPICS = {"friends": Topic(friends, every=5)}
