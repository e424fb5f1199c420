"""The core's tasks. Each feature has a tasks.py of its own."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import shared_task
from celery.schedules import crontab
from celery.signals import worker_init
from django.conf import settings

from accounts import budget
from accounts.periodic import LOOKED_FOR_EVERY, periodic, send_those_with_work
from game import outages
from game.chat import actions as chat
from game.engine.live.clock import Millis
from game.inbox import actions as inbox
from game.matches.actions import bot_moves
from game.matches.clocks import sweep as sweeping
from game.matches.models import Match
from game.tables.actions import departure
from game.times import from_millis

_sweeping = threading.Lock()


@shared_task
def ring_alarm(match_id: int, set_for: Millis) -> None:
    with _logged(match_id, "An alarm"):
        sweeping.ring_alarm(match_id, from_millis(set_for))


@shared_task(queue="bots")
def move_bot(match_id: int, version: int, chosen: str | None = None) -> None:
    with _logged(match_id, "A bot's move"):
        bot_moves.move_bot(match_id, version, chosen)


@shared_task(queue="bots")
def give_hint(match_id: int, seat: int, step: str) -> None:
    with _logged(match_id, "A hint"):
        bot_moves.give_hint(match_id, seat, step)


@worker_init.connect
def preload_search(sender: Any, **kwargs: Any) -> None:
    if settings.PRELOAD_SEARCH and "bots" in sender.app.amqp.queues.consume_from:
        bot_moves.start_warming_up()


@periodic(every=LOOKED_FOR_EVERY, at_start=True)
def sweep() -> None:
    # Sweeps that piled up behind a slow one would take every thread from the alarms.
    with budget.if_free(_sweeping) as is_free, outages.dispensable(None, "A sweep"):
        if is_free:
            sweeping.sweep()
            send_those_with_work()


@periodic(crontab(minute=30))
@budget.job(lane="purges")
def purge_chat() -> None:
    chat.purge()


@periodic(crontab(minute=45))
@budget.job(lane="purges")
def purge_inboxes() -> None:
    inbox.purge()


@periodic(crontab(minute="*/10"))
@budget.job(lane="purges")
def purge_newcomers() -> None:
    departure.purge()


@contextmanager
def _logged(match_id: int, what: str) -> Iterator[None]:
    """A task knows only its match, and the table is worth a query only if it fails."""
    with outages.dispensable(None, what):
        try:
            yield
        except outages.OUTAGES:
            raise
        except Exception:
            with outages.contained(Match.objects.get(pk=match_id).table_id):
                raise
