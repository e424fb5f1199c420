"""Signs of life from the sweep and each web process, and the fresh start after a gap or a jump."""

import logging
import uuid
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Member, OutgoingEmail
from game import signals
from game.engine.live.commands import Resume
from game.inbox.models import Notice
from game.matches.actions import play
from game.matches.clocks import presence
from game.matches.clocks.models import SWEEP, SWEEP_GAP, WEB_GAP, Uptime, Vitals
from game.matches.models import Match, Player
from game.matches.sql import read_matches
from game.outages import contained
from game.tables.actions import lifecycle, rematch
from game.tables.models import Seat, Status, Table, TableQuerySet, silence_limit

RESUMED_AT_ONCE = 100

logger = logging.getLogger(__name__)


def note_web(name: str | None, sockets: int, tables: list[int]) -> str:
    """Gives the name to use next. After a gap it is a new one: the sweep must see the old stop."""
    now = timezone.now()
    unbroken = Uptime.objects.filter(name=name, at__gt=now - WEB_GAP, at__lt=now + WEB_GAP)
    if unbroken.update(at=now, sockets=sockets, tables=tables):
        return str(name)
    return Uptime.objects.create(name=uuid.uuid4().hex, sockets=sockets, tables=tables).name


def note_sweep(vitals: Vitals) -> None:
    """Whoever was cut off since the last sweep must lose neither a turn nor a seat by it."""
    if vitals.all_were_down:
        start_afresh()
    else:
        Uptime.objects.filter(name=SWEEP).update(at=timezone.now())
    if vitals.stopped:
        stopped = Uptime.objects.filter(name__in=[run.name for run in vitals.stopped])
        served = {pk for each in stopped.values_list("tables", flat=True) for pk in each}
        if served and not vitals.all_were_down:
            _restart_clocks(Table.objects.filter(pk__in=served))
        stopped.delete()  # Last, since alarms are trusted from here on.


def start_afresh() -> None:
    """For when the whole site was down, or its clock has jumped."""
    mend_set_back_clock()
    _restart_clocks(Table.objects.all())
    now = timezone.now()
    Uptime.objects.update_or_create(name=SWEEP, defaults={"since": now, "at": now})


def _restart_clocks(tables: TableQuerySet) -> None:
    seats = Seat.objects.filter(table__in=tables).exclude(
        table__status=Status.PLAYING, table__match__unwatched=True
    )
    before_a_stake = seats.filter(table__in=tables.between_matches().filter(stake__gt=0))
    presence.mark_seen(seats.exclude(pk__in=before_a_stake))
    # These keep their seats too, but their gold is not staked until they are heard from.
    limit = silence_limit() + timedelta(seconds=1)
    presence.mark_seen(before_a_stake.silent_for(limit), at=timezone.now() - limit)
    deciding = tables.between_matches().filter(rematch_until__isnull=False)
    for table_id in deciding.values_list("pk", flat=True):
        with contained(table_id), lifecycle.changing(table_id) as table:
            if table.rematch_until:
                table.rematch_until = timezone.now() + rematch.TIME_TO_ACCEPT
    running = list(Match.objects.running().filter(table__in=tables).values_list("pk", flat=True))
    for first in range(0, len(running), RESUMED_AT_ONCE):
        matches = read_matches(running[first : first + RESUMED_AT_ONCE])
        orders = {play.Order(match, Resume()) for match in matches}
        for order in orders - play.submit_together(orders):
            with contained(order.match.table_id):
                play.submit(order.match.pk, order.command)


# The server's clock was set back, so what was stored just before lies in the future.


def mend_set_back_clock() -> None:
    """Moves back each time that a wait is counted from, or ends at. History stays as it is."""
    now = timezone.now()
    ahead = Uptime.objects.filter(name=SWEEP, at__gte=now + SWEEP_GAP).first()
    if ahead is None:
        return
    jump = ahead.at - now
    logger.warning("The clock was set back by %d s", jump.total_seconds())
    tables = Table.objects.exclude(status=Status.CLOSED)
    rows: QuerySet[Any]
    for rows, field in (
        (Member.objects.all(), "seen_at"),
        (Seat.objects.all(), "seen_at"),
        (Player.objects.all(), "quit_at"),
        (tables, "waiting_since"),
        (tables, "changed_at"),
    ):
        move_back(rows, field, jump, later_than=now)
    # A deadline that was set since the jump is in the future too, and is right.
    before_the_jump = max(now, ahead.at - SWEEP_GAP)
    for rows, field in (
        (tables, "starts_at"),
        (tables, "called_until"),
        (Seat.objects.all(), "waits_until"),
        (Seat.objects.all(), "kept_until"),
        (Notice.objects.all(), "alert_until"),
        (OutgoingEmail.objects.all(), "due_at"),
    ):
        move_back(rows, field, jump, later_than=before_the_jump)
    signals.clock_set_back.send(Uptime, by=jump, later_than=before_the_jump)
    cache.clear()  # Or the lobby would stand still, and rate limits would never run out.


@transaction.atomic
def move_back(rows: QuerySet[Any], field: str, by: timedelta, later_than: datetime) -> None:
    ahead = rows.filter(**{f"{field}__gt": later_than})
    locked = ahead.select_for_update(no_key=True).order_by("pk")
    rows.filter(pk__in=locked).update(**{field: F(field) - by})
