"""What happens in a match because time has passed."""

from datetime import datetime

from django.utils import timezone

from game.actions.clocks import schedule
from game.actions.matches import bot_moves, play
from game.engine.live.commands import Tick
from game.models import Match, Vitals
from game.models.times import to_millis
from game.monitoring import metrics


def ring_alarm(match_id: int, set_for: datetime) -> None:
    if not Vitals.read().steady:
        return  # We may have been down, which must cost nobody a turn. The sweep will decide.
    # An alarm that was replaced, or is delivered twice, finds nothing to take.
    if Match.objects.filter(pk=match_id, alarm_at=set_for).update(alarm_at=None):
        catch_up(match_id)
        metrics.alarm_lateness.observe((timezone.now() - set_for).total_seconds())


def catch_up(match_id: int) -> None:
    """Does what is due, and sees that an alarm is set for what comes next."""
    match, now = play.submit(match_id, Tick()), timezone.now()
    if match.due_at is None:
        return
    state = match.state
    if state.bots_to_move and state.turn_ends_at(state.bots_to_move[0]) <= to_millis(now):
        bot_moves.move_at_once(match)  # Its task was lost.
    else:
        schedule.keep_alarm_set(match)
