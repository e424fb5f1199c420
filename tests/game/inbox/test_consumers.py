"""The sockets of pages without a table, in this process, so that their limits can be small."""

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator

from accounts.models import Member
from game.inbox import consumers
from game.sockets import limits

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 30


async def opened(consumer, **cookies):
    page = WebsocketCommunicator(consumer.as_asgi(), "/")
    page.scope["cookies"] = cookies
    await page.connect(PATIENCE)
    await page.receive_from(PATIENCE)
    return page


async def close_code(page):
    while (message := await page.receive_output(PATIENCE))["type"] != "websocket.close":
        pass
    return message["code"]


def test_the_oldest_visitor_gives_way_and_one_who_has_gone_leaves_room(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_FOR_VISITORS", 2)

    async def crowd():
        oldest, second, third = [await opened(consumers.VisitorConsumer) for _ in range(3)]
        assert await close_code(oldest) == 4409
        await third.disconnect(timeout=PATIENCE)
        fourth = await opened(consumers.VisitorConsumer)
        assert await second.receive_nothing()
        for page in (oldest, second, fourth):
            await page.disconnect(timeout=PATIENCE)

    async_to_sync(crowd)()


def test_a_page_that_answers_stays_online_until_its_login_ends_unannounced(
    client, member, monkeypatch
):
    monkeypatch.setattr(consumers, "PING_EVERY", 0.05)
    own_row = Member.objects.filter(pk=member.pk)

    async def watch():
        page = await opened(consumers.InboxConsumer, sessionid=client.cookies["sessionid"].value)
        await page.send_json_to({"type": "watch", "topics": []})
        assert await page.receive_json_from(PATIENCE) == {"type": "ping"}
        await own_row.aupdate(seen_at=None)
        for _ in range(20 * PATIENCE):
            await page.send_json_to({"type": "pong"})
            assert await page.receive_json_from(PATIENCE) == {"type": "ping"}
            if await own_row.exclude(seen_at=None).aexists():
                break
        assert await own_row.exclude(seen_at=None).aexists()
        await own_row.aupdate(is_active=False)
        assert await close_code(page) == 4401
        await page.disconnect(timeout=PATIENCE)

    async_to_sync(watch)()
