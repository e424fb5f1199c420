"""What happens because time has passed. An alarm rings for one match, and every two seconds the
sweep picks up whatever an alarm, a socket or an outage has dropped.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from game import metrics
from game.engine.live.commands import Tick
from game.matches.actions import bot_moves, play, settle
from game.matches.clocks import presence, schedule, uptime
from game.matches.clocks.models import Vitals
from game.matches.models import Match
from game.matches.sql import read_match
from game.outages import contained
from game.refusals import RefusedError
from game.tables.actions import matchmaking
from game.tables.models import Kind, Seat, Status, silence_limit
from game.times import to_millis

logger = logging.getLogger(__name__)

# Five sweeps in a row have failed to move it on.
HOPELESS_AFTER = timedelta(seconds=10)


def ring_alarm(match_id: int, set_for: datetime) -> None:
    if not Vitals.read().steady:
        return  # We may have been down, which must cost nobody a turn. The sweep will decide.
    # An alarm that was replaced, or is delivered twice, finds nothing to take.
    if Match.objects.filter(pk=match_id, alarm_at=set_for).update(alarm_at=None):
        catch_up(match_id)
        metrics.alarm_lateness.observe((timezone.now() - set_for).total_seconds())


def catch_up(match_id: int) -> None:
    """Does what is due, and sees that an alarm is set for what comes next."""
    match, now = read_match(match_id), to_millis(timezone.now())
    heard_until = presence.heard_until(match) if match.state.runs_out_at <= now else now
    match = play.submit(match_id, Tick(heard_until))
    if match.due_at is None:
        return
    state = match.state
    if state.is_void(now):
        presence.cancel_if_void(match_id)
    elif state.bots_to_move and state.turn_ends_at(state.bots_to_move[0]) <= now:
        bot_moves.move_at_once(match)  # Its task was lost.
    elif not heard_until < state.runs_out_at <= now:  # Or else the next sweep listens again.
        schedule.keep_alarm_set(match)


def sweep() -> None:
    vitals = Vitals.read()
    if vitals.web_is_down:
        return  # Nobody can move, so every table waits.
    uptime.note_sweep(vitals)

    silent = Seat.objects.silent_for(silence_limit()).filter(
        table__status=Status.PLAYING, table__match__unwatched=False
    )
    for seat in silent.exclude(table__kind=Kind.PRACTICE).select_related("table__match"):
        with contained(seat.table_id):
            assert seat.table.match is not None
            presence.report_silent(seat, seat.table.match)
    presence.stop_and_start()

    now = timezone.now()
    near = Match.objects.filter(due_at__lte=now + schedule.HORIZON).order_by("due_at")
    for match in near.only("table", "version", "due_at", "alarm_at"):
        if match.due_at and match.due_at <= now:
            _see_to_overdue(match, vitals)
        else:
            with contained(match.table_id):
                schedule.keep_alarm_set(match)

    for table_id in matchmaking.tables_to_tidy().values_list("pk", flat=True):
        with contained(table_id):
            matchmaking.tidy(table_id)
    matchmaking.bring_together()


def _see_to_overdue(match: Match, vitals: Vitals) -> None:
    assert match.due_at is not None
    with contained(match.table_id):
        catch_up(match.pk)
        metrics.alarm_lateness.observe((timezone.now() - match.due_at).total_seconds())
        return
    if vitals.steady and vitals.sweep:
        failing_for = timezone.now() - max(match.due_at, vitals.sweep.since)
        if failing_for >= HOPELESS_AFTER:
            with contained(match.table_id), suppress(RefusedError):  # if it has just ended
                settle.cancel(match.pk)
                logger.error("Table %s kept failing: cancelled and refunded", match.table_id)
