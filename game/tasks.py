import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from celery import shared_task
from celery.signals import worker_init
from django.conf import settings

from accounts import budget
from game import outages
from game.chat import actions as chat
from game.clubs import actions as clubs
from game.daily import actions as daily
from game.engine.live.clock import Millis
from game.friends import actions as friends
from game.inbox import actions as inbox
from game.matches.actions import bot_moves, hints
from game.matches.clocks import sweep as sweeping
from game.matches.models import Match
from game.moderation.actions import records
from game.operations import actions as operations
from game.reviews import actions as reviews
from game.tables.actions import departure
from game.times import from_millis
from game.tournaments.actions import rounds

_sweeping = threading.Lock()


@shared_task
def ring_alarm(match_id: int, set_for: Millis) -> None:
    with _logged(match_id, "An alarm"):
        sweeping.ring_alarm(match_id, from_millis(set_for))


@shared_task
def move_bot(match_id: int, version: int) -> None:
    with _logged(match_id, "A bot's move"):
        bot_moves.move_bot(match_id, version)


@shared_task
def give_hint(match_id: int, seat: int, step: str) -> None:
    with _logged(match_id, "A hint"):
        hints.give_hint(match_id, seat, step)


@shared_task
def advance_reviews() -> None:
    with outages.dispensable(None, "A review"):
        reviews.advance_reviews()


@shared_task
@budget.job(lane="expert")
def tend_daily() -> None:
    with outages.dispensable(None, "The daily match's upkeep"):
        daily.tend()


@shared_task
@budget.job(lane="weeks")
def tally_weeks() -> None:
    with outages.dispensable(None, "Adding up the week"):
        daily.tally()


@worker_init.connect
def preload_search(sender: Any, **kwargs: Any) -> None:
    if settings.PRELOAD_SEARCH and "bots" in sender.app.amqp.queues.consume_from:
        bot_moves.start_warming_up()


@shared_task
def sweep() -> None:
    # Sweeps that piled up behind a slow one would take every thread from the alarms.
    if _sweeping.acquire(blocking=False):
        with outages.dispensable(None, "A sweep"), ExitStack() as done:
            done.callback(_sweeping.release)
            sweeping.sweep()


@shared_task
def run_tournaments() -> None:
    with outages.dispensable(None, "A look at the tournaments"):
        rounds.see_to_all()


@shared_task
@budget.job(lane="purges")
def purge_chat() -> None:
    chat.purge()
    records.purge()


@shared_task
@budget.job(lane="purges")
def purge_inboxes() -> None:
    inbox.purge()
    friends.purge()


@shared_task
@budget.job(lane="purges")
def purge_newcomers() -> None:
    departure.purge()
    clubs.follow_bans()


@shared_task
@budget.job(lane="purges")
def store_past_days() -> None:
    operations.store_past_days()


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
