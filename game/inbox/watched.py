from collections.abc import Collection

from django.db.models import Count, Max, Q
from django.utils import timezone

from game.inbox.models import Notice
from game.sockets.watching import Topic, Values, Watch, members_of, stamp


def inbox(watches: Collection[Watch]) -> Values:
    """Empty while nothing is unread, which is how every page is drawn."""
    unread = Notice.objects.unread().standing().filter(member__pk__among=members_of(watches))
    alerts = Count("pk", filter=Q(alert_until__gt=timezone.now()))
    rows = unread.values_list("member").annotate(Count("pk"), Max("pk"), alerts=alerts)
    stamps = {member_id: stamp(figures) for member_id, *figures in rows}
    return {watch: stamps.get(watch.member_id, "") for watch in watches}


TOPICS = {"inbox": Topic(inbox, every=2)}
