"""The server's clock was set back, so what was stored just before lies in the future."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Member, OutgoingEmail
from game import signals
from game.inbox.models import Notice
from game.matches.clocks.models import SWEEP, SWEEP_GAP, Uptime
from game.matches.models import Player
from game.tables.models import Seat, Status, Table

logger = logging.getLogger(__name__)


def mend() -> None:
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
