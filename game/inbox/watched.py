from collections.abc import Collection
from typing import Any

from django.db.models import Count, Max, Q, QuerySet

from accounts import compiled
from game.inbox.models import Notice
from game.sockets.watching import Topic, Values, Watch, members_of, stamp


def inbox(watches: Collection[Watch]) -> Values:
    """Empty while nothing is unread, which is how every page is drawn."""
    stamps = {member_id: stamp(figures) for member_id, *figures in _unread(members_of(watches))}
    return {watch: stamps.get(watch.member_id, "") for watch in watches}


@compiled.rows
def _unread(member_ids: Collection[int]) -> QuerySet[Notice, Any]:
    unread = Notice.objects.unread().standing().filter(member__among=member_ids)
    alerts = Count("pk", filter=Q(alert_until__gt=compiled.now()))
    return unread.values_list("member").annotate(Count("pk"), Max("pk"), alerts=alerts)


TOPICS = {"inbox": Topic(inbox, every=2)}
