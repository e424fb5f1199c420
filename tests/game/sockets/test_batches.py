import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync

from game.sockets.threads import Batched

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def ask_during_a_read(later_keys, leaver=None):
    """The batches that were read, and what each of the later askers got."""
    batches, reading, may_finish = [], threading.Event(), threading.Event()

    def read(keys):
        batches.append(keys)
        reading.set()
        may_finish.wait(30)
        return {key: 1 / key for key in keys}

    batched = Batched(read)
    first = asyncio.ensure_future(batched.ask(1))
    await asyncio.to_thread(reading.wait, 30)
    later = {key: asyncio.ensure_future(batched.ask(key)) for key in later_keys}
    await asyncio.sleep(0)
    if leaver:
        later.pop(leaver).cancel()
    may_finish.set()
    assert await first == {1: 1}
    answers = await asyncio.gather(*later.values(), return_exceptions=True)
    assert await batched.ask(8) == {8: 0.125}
    return batches[:-1], answers


def test_those_who_ask_during_a_read_share_the_next_one():
    batches, answers = ask_during_a_read([1, 2])
    assert batches == [{1}, {1, 2}]
    assert answers == [{1: 1, 2: 0.5}] * 2


def test_one_who_leaves_does_not_cancel_the_read_for_the_others():
    _, [answer] = ask_during_a_read([2, 4], leaver=2)
    assert answer[4] == 0.25


def test_a_failure_reaches_everyone_in_its_batch_and_nobody_later():
    _, answers = ask_during_a_read([0, 2])
    assert [type(answer) for answer in answers] == [ZeroDivisionError] * 2
