"""The cards of a member's friends, in the lobby."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q

from accounts.models import Friendship, Member
from game.friends.notices import Invitation
from game.inbox.models import Notice
from game.sockets.watching import Topic, Values, Watch, members_of, stamp
from game.tables.models import Kind, Seat


def friends(watches: Collection[Watch]) -> Values:
    viewers = members_of(watches)
    theirs = Q(asker__pk__among=viewers) | Q(asked__pk__among=viewers)
    accepted = Friendship.objects.filter(theirs, state=Friendship.State.ACCEPTED)
    circles: dict[int | None, set[int]] = defaultdict(set)
    for asker, asked in accepted.values_list("asker", "asked"):
        circles[asker].add(asked)
        circles[asked].add(asker)
    everyone = {key for viewer in viewers for key in circles[viewer]}
    found = Member.objects.online().filter(pk__among=everyone).select_related("seat__table")
    online = {friend.pk: friend for friend in found}
    invited: dict[int | None, list[int]] = defaultdict(list)
    invitations = Notice.objects.telling(Invitation).alerting().standing()
    for sender, key in invitations.filter(sender__pk__among=viewers).values_list(
        "sender", "member"
    ):
        invited[sender].append(key)
    return {
        watch: cards_stamp(
            [online[key] for key in circles[watch.member_id] if key in online],
            invited[watch.member_id],
        )
        for watch in watches
    }


def cards_stamp(friends: Iterable[Member], invited: Iterable[int]) -> str:
    """It tells no more than the cards do: nothing of one who hides, or of a private table."""
    shown = [each for each in friends if each.is_online and not each.hides_online]
    return stamp([sorted((each.pk, _doing(each)) for each in shown), sorted(set(invited))])


def _doing(friend: Member) -> str:
    seat: Seat | None = getattr(friend, "seat", None)
    if seat is None or not seat.is_present:
        return ""
    table = seat.table
    return f"{table.code} {table.version}" if table.kind == Kind.PUBLIC else table.status


TOPICS = {"friends": Topic(friends, every=5)}
