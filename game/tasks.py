from celery import shared_task

from game.actions import chat, clocks
from game.actions import sweep as sweeping
from game.engine.live.clock import Millis
from game.times import from_millis


@shared_task
def ring_alarm(match_id: int, set_for: Millis) -> None:
    clocks.ring_alarm(match_id, from_millis(set_for))


@shared_task
def move_bot(match_id: int, version: int) -> None:
    clocks.move_bot(match_id, version)


@shared_task
def sweep() -> None:
    sweeping.sweep()


@shared_task
def purge_chat() -> None:
    chat.purge()
