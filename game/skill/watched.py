from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts import compiled
from game.skill.models import Judgement, Stage
from game.sockets.watching import Topic, Values, Watch, members_of


def skill(watches: Collection[Watch]) -> Values:
    """About a match that the member has played. It is empty until the judge is late or done."""
    waiting = _waiting(members_of(watches))
    stages = {(member_id, code): "late" if is_late else "" for member_id, code, is_late in waiting}
    return {watch: stages.get((watch.member_id, watch.about), "judged") for watch in watches}


@compiled.rows
def _waiting(member_ids: Collection[int]) -> QuerySet[Judgement, Any]:
    theirs = Judgement.objects.at(Stage.WAITING).filter(player__member__among=member_ids)
    is_late = Exists(Judgement.objects.late().filter(pk=OuterRef("pk")))
    return theirs.values_list("player__member", "player__match__code", is_late)


TOPICS = {"skill": Topic(skill, every=1)}
