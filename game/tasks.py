from typing import Any

from celery import shared_task
from celery.signals import worker_init
from django.conf import settings

from game.actions import bot_moves, chat, clocks, hints, reviews
from game.actions import sweep as sweeping
from game.engine.live.clock import Millis
from game.times import from_millis


@shared_task
def ring_alarm(match_id: int, set_for: Millis) -> None:
    clocks.ring_alarm(match_id, from_millis(set_for))


@shared_task
def move_bot(match_id: int, version: int) -> None:
    bot_moves.move_bot(match_id, version)


@worker_init.connect
def preload_search(sender: Any, **kwargs: Any) -> None:
    if settings.PRELOAD_SEARCH and "bots" in sender.app.amqp.queues.consume_from:
        bot_moves.start_warming_up()


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def purge_chat() -> None:
    chat.purge()


@shared_task
def give_hint(match_id: int, seat: int, step: str) -> None:
    hints.give_hint(match_id, seat, step)


@shared_task
def advance_reviews() -> None:
    reviews.advance_reviews()
