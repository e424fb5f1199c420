from collections.abc import Collection

from game.reviews.models import Review
from game.sockets.watching import Topic, Values, Watch, members_of


def review(watches: Collection[Watch]) -> Values:
    """About a match: how many of the member's decisions are reviewed, while it is under way."""
    theirs = Review.objects.under_way().filter(member__pk__among=members_of(watches))
    rows = theirs.values_list("member", "match__code", "reviewed")
    done = {(member_id, code): str(count) for member_id, code, count in rows}
    return {watch: done.get((watch.member_id, watch.about), "") for watch in watches}


TOPICS = {"review": Topic(review, every=1)}
