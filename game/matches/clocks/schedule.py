"""Asks Celery to look at a match later. A task is only a hint, and may be lost, late or doubled."""

from datetime import datetime, timedelta

from celery import current_app
from django.db import transaction
from django.utils import timezone

from game import outages
from game.engine.live.clock import Millis
from game.matches.models import Match
from game.matches.sql import AsRead, write_alarm
from game.tables.models import BotLevel
from game.times import from_millis, to_millis

# How far ahead alarms are set. The sweep sets those that come near, and may miss a beat.
HORIZON = timedelta(seconds=5)


def needs_alarm(match: Match, now: datetime) -> bool:
    """Most turns end long before their clock, and so never get one.

    One alarm serves many moves: if it rings before anything is due, it is set again. A bot's turn
    has a task of its own, and the sweep makes up for one that is lost.
    """
    if match.due_at is None or match.due_at > now + HORIZON:
        return False
    if match.alarm_at and now < match.alarm_at <= match.due_at:
        return False
    return to_millis(match.due_at) not in map(match.state.turn_ends_at, match.state.bots_to_move)


def keep_alarm_set(match: Match) -> None:
    if needs_alarm(match, timezone.now()):
        as_read, match.alarm_at = AsRead.of(match), match.due_at
        if write_alarm(match, as_read):
            set_alarm(match)


def set_alarm(match: Match) -> None:
    assert match.alarm_at is not None
    alarm_at = to_millis(match.alarm_at)
    _send("game.tasks.ring_alarm", (match.pk, alarm_at), alarm_at, match.table_id)


def wake_bots(match: Match, at: Millis | None = None) -> None:
    """An expert at once, to think during its pause. Any other takes no time, and so one task."""
    if match.state.bots_to_move:
        searches = match.table.bot_level_in_force is BotLevel.EXPERT
        eta = at or (to_millis(timezone.now()) if searches else match.state.bots_move_at)
        _send("game.tasks.move_bot", (match.pk, match.version), eta, match.table_id)


def end_bots_pause(match: Match, move: str) -> None:
    args = match.pk, match.version, move
    _send("game.tasks.move_bot", args, match.state.bots_move_at, match.table_id)


def ask_for_hint(match_id: int, seat: int, step: str, at: Millis) -> None:
    _send("game.tasks.give_hint", (match_id, seat, step), at)


def run_now(task: str) -> None:
    """A periodic task, by its full name, ahead of its time."""
    _send(task, (), to_millis(timezone.now()))


def _send(task: str, args: tuple[int | str, ...], eta: Millis, table_id: int | None = None) -> None:
    # By name, because tasks call actions and never the other way round.
    def send() -> None:
        with outages.dispensable(table_id, task):
            current_app.send_task(task, args, eta=from_millis(eta), ignore_result=True)

    transaction.on_commit(send)
