"""Every two seconds: picks up whatever an alarm, a socket or an outage has dropped."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from game.actions import clocks, idle, play, presence
from game.engine.live.commands import Resume
from game.models import Match, Seat, Status, Sweep
from game.models.tables import silence_limit

logger = logging.getLogger(__name__)


def sweep() -> None:
    if Sweep.is_recent():
        _note_running()
    else:
        start_afresh()

    silent = Seat.objects.silent_for(silence_limit()).filter(table__status=Status.PLAYING)
    for seat in silent.select_related("table__match"):
        with _holding_up_no_other(seat.table_id):
            assert seat.table.match is not None
            presence.report_silent(seat, seat.table.match)

    overdue = Match.objects.filter(due_at__lte=timezone.now())
    for match_id, table_id in overdue.values_list("pk", "table_id"):
        with _holding_up_no_other(table_id):
            clocks.catch_up(match_id)

    for table_id in idle.tables_to_tidy().values_list("pk", flat=True):
        with _holding_up_no_other(table_id):
            idle.tidy(table_id)


def start_afresh() -> None:
    """The site was down, and that must cost nobody a turn or a seat."""
    presence.mark_seen(Seat.objects.all())
    running = Match.objects.filter(due_at__isnull=False)
    for match_id, table_id in running.values_list("pk", "table_id"):
        with _holding_up_no_other(table_id):
            play.submit(match_id, Resume())
    _note_running()  # Last, since alarms are trusted from here on.


def _note_running() -> None:
    Sweep.objects.update_or_create(pk=1, defaults={"ran_at": timezone.now()})


@contextmanager
def _holding_up_no_other(table_id: int) -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("The sweep failed at table %s", table_id)
