from collections.abc import Collection

from game.daily.models import DailyMatch
from game.sockets.watching import Topic, Values, Watch


def expert(watches: Collection[Watch]) -> Values:
    """About a daily match's key. It is empty until the expert has played that match."""
    waiting = set(map(str, DailyMatch.objects.filter(expert_json="").values_list("pk", flat=True)))
    return {watch: "played" for watch in watches if watch.about not in waiting}


TOPICS = {"expert": Topic(expert, every=2)}
