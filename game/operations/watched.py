from collections.abc import Collection

from accounts import operator
from game.operations.figures import matches_running
from game.sockets.watching import Topic, Values, Watch


def running(watches: Collection[Watch]) -> Values:
    """How many matches an operator who has paused the site still waits for."""
    operators, count = set(operator.accounts().values_list("pk", flat=True)), matches_running()
    return {watch: str(count) for watch in watches if watch.member_id in operators}


TOPICS = {"running": Topic(running, every=5)}
