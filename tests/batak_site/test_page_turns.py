import asyncio
import threading

import pytest
from asgiref.sync import sync_to_async
from django.db import connections

from batak_site import page_turns
from batak_site.page_turns import AT_A_TIME, MOST_IDLE_THREADS, TakingTurns
from tests.support.servers import wait_for


class Pages:
    """Each request lasts until it is let go."""

    def __init__(self):
        self.begun, self.let_go = [], asyncio.Event()
        self.site = TakingTurns(self.answer)

    async def answer(self, scope, receive, send):
        self.begun.append(scope["path"])
        await self.let_go.wait()
        return await sync_to_async(threading.current_thread)()

    async def ask(self, *paths):
        asked = [asyncio.create_task(self.site({"path": path}, None, None)) for path in paths]
        await asyncio.sleep(0)
        return asked


PATHS = [f"/{number}/" for number in range(AT_A_TIME + 3)]


@pytest.fixture
def endless_turns(monkeypatch):
    monkeypatch.setattr(page_turns, "LONGEST_TURN", 3600)


def run(scene):
    return asyncio.run(asyncio.wait_for(scene(Pages()), 60))


@pytest.mark.usefixtures("endless_turns")
def test_pages_wait_in_order_and_share_a_few_threads_while_probes_and_files_pass():
    async def scene(pages):
        asked = await pages.ask(*PATHS)
        passing = await pages.ask("/healthz", "/static/site/theme.css")
        assert pages.begun == [*PATHS[:AT_A_TIME], "/healthz", "/static/site/theme.css"]
        pages.let_go.set()
        assert len(set(await asyncio.gather(*asked))) < len(PATHS)
        assert pages.begun[AT_A_TIME + len(passing) :] == PATHS[AT_A_TIME:]

    run(scene)


def test_pages_that_hang_do_not_stop_the_others():
    async def scene(pages):
        asked = await pages.ask(*PATHS)
        while len(pages.begun) < len(PATHS):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert not any(each.done() for each in asked)

    run(scene)


@pytest.mark.usefixtures("endless_turns")
def test_a_request_that_is_given_up_gives_up_its_turn():
    async def scene(pages):
        *given_up, last = await pages.ask(*PATHS)
        for request in given_up:
            request.cancel()
        pages.let_go.set()
        await last
        assert pages.begun == [*PATHS[:AT_A_TIME], PATHS[-1]]

    run(scene)


@pytest.mark.django_db(transaction=True)
def test_a_thread_that_is_not_kept_closes_its_connection():
    opened = []

    def connect():
        opened.append(connections["default"])
        opened[-1].ensure_connection()

    async def answer(scope, receive, send):
        await sync_to_async(connect)()

    async def crowd():
        probes = (site({"path": "/healthz"}, None, None) for _ in range(MOST_IDLE_THREADS + 2))
        await asyncio.gather(*probes)

    def still_open():
        return sum(each.connection is not None for each in opened)

    site = TakingTurns(answer)
    asyncio.run(crowd())
    wait_for(lambda: still_open() == MOST_IDLE_THREADS, "two connections to close")
    for thread in site._idle:
        thread.submit(connections.close_all).result()
    assert (len(opened), still_open()) == (MOST_IDLE_THREADS + 2, 0)
