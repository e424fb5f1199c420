from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from accounts import compiled
from game.reviews.models import Review
from game.sockets.watching import Topic, Values, Watch, members_of


def review(watches: Collection[Watch]) -> Values:
    """About a match: how many of the member's decisions are reviewed, while it is under way."""
    rows = _under_way(members_of(watches))
    done = {(member_id, code): str(count) for member_id, code, count in rows}
    return {watch: done.get((watch.member_id, watch.about), "") for watch in watches}


@compiled.rows
def _under_way(member_ids: Collection[int]) -> QuerySet[Review, Any]:
    theirs = Review.objects.under_way().filter(member__among=member_ids)
    return theirs.values_list("member", "match__code", "reviewed")


TOPICS = {"review": Topic(review, every=1)}
