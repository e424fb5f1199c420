from collections.abc import Collection

from game.skill.models import Judgement, Stage
from game.sockets.watching import Topic, Values, Watch, members_of


def skill(watches: Collection[Watch]) -> Values:
    """About a match that the member has played. It is empty until the judge is late or done."""
    theirs = Judgement.objects.filter(player__member__pk__among=members_of(watches))
    key = "player__member", "player__match__code"
    stages = dict.fromkeys(theirs.at(Stage.WAITING).values_list(*key), "")
    stages |= dict.fromkeys(theirs.late().values_list(*key), "late")
    return {watch: stages.get((watch.member_id, watch.about), "judged") for watch in watches}


TOPICS = {"skill": Topic(skill, every=1)}
