"""What happens because time has passed. An alarm rings for one match, and every two seconds the
sweep picks up whatever an alarm, a socket or an outage has dropped.
"""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts import compiled
from game import metrics
from game.engine.live.commands import Tick
from game.matches.actions import bot_moves, play, settle
from game.matches.clocks import presence, schedule, uptime
from game.matches.clocks.models import Vitals
from game.matches.models import Match
from game.matches.sql import read_match, read_matches
from game.outages import contained
from game.refusals import RefusedError
from game.tables.actions import matchmaking
from game.tables.models import Table
from game.times import to_millis

logger = logging.getLogger(__name__)

# Five sweeps in a row have failed to move it on.
HOPELESS_AFTER = timedelta(seconds=10)


def ring_alarm(match_id: int, set_for: datetime) -> None:
    if not Vitals.read().steady:
        return  # We may have been down, which must cost nobody a turn. The sweep will decide.
    for match in read_matches([match_id]):
        if match.alarm_at != set_for:
            return  # Another has taken its place.
        if timezone.now() < set_for:
            schedule.set_alarm(match)
        else:
            catch_up(match)
            metrics.alarm_lateness.observe((timezone.now() - set_for).total_seconds())


def catch_up(match: Match) -> None:
    """Does what is due, and sees that an alarm is set for what comes next."""
    now = to_millis(timezone.now())
    heard_until = presence.heard_until(match) if match.state.runs_out_at <= now else now
    match = play.submit_to(match, Tick(heard_until))
    if match.due_at is None:
        return
    state = match.state
    if state.is_void(now):
        presence.cancel_if_void(match.pk)
    elif state.bots_to_move and state.turn_ends_at(state.bots_to_move[0]) <= now:
        bot_moves.move_at_once(match)  # Its task was lost.
    elif not heard_until < state.runs_out_at <= now:  # Or else the next sweep listens again.
        schedule.keep_alarm_set(match)


def sweep() -> None:
    vitals = Vitals.read()
    if vitals.web_is_down:
        return  # Nobody can move, so every table waits.
    uptime.note_sweep(vitals)

    presence.report_the_silent()
    presence.stop_and_start()

    now = timezone.now()
    for match in _due_by(now + schedule.HORIZON):
        if match.due_at and match.due_at <= now:
            _see_to_overdue(match, vitals)
        else:
            with contained(match.table_id):
                schedule.keep_alarm_set(match)

    for (table_id,) in _to_tidy():
        with contained(table_id):
            matchmaking.tidy(table_id)
    matchmaking.bring_together()


@compiled.objects
def _due_by(moment: datetime) -> QuerySet[Match]:
    near = Match.objects.filter(due_at__lte=moment).order_by("due_at")
    return near.only("table", "state_json", "version", "due_at", "alarm_at")


@compiled.rows
def _to_tidy() -> QuerySet[Table, Any]:
    return matchmaking.tables_to_tidy().values_list("pk")


def _see_to_overdue(match: Match, vitals: Vitals) -> None:
    assert match.due_at is not None
    with contained(match.table_id):
        catch_up(read_match(match.pk))
        metrics.alarm_lateness.observe((timezone.now() - match.due_at).total_seconds())
        return
    if vitals.steady and vitals.sweep:
        failing_for = timezone.now() - max(match.due_at, vitals.sweep.since)
        if failing_for >= HOPELESS_AFTER:
            with contained(match.table_id), suppress(RefusedError):  # if it has just ended
                settle.cancel(match.pk)
                logger.error("Table %s kept failing: cancelled and refunded", match.table_id)
