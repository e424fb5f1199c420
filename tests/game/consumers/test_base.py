import asyncio

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from game.consumers.transport.receive_loop import LeanConsumer

pytestmark = pytest.mark.django_db(transaction=True)  # Channels tidies connections at a disconnect.


class Slow(LeanConsumer):
    """It is told something while it connects, and cannot answer the browser until it has heard."""

    async def connect(self):
        self.steps, self.told = [], asyncio.Event()
        await self.channel_layer.send(self.channel_name, {"type": "tell"})
        await asyncio.sleep(0.1)
        self.steps.append("connected")

    async def tell(self, event):
        self.steps.append("told")
        self.told.set()

    async def receive(self, text_data):
        await asyncio.wait_for(self.told.wait(), 30)
        self.steps.append(text_data)
        if text_data == "fail":
            raise ValueError


@async_to_sync
async def run(*texts):
    consumer, from_browser = Slow(), asyncio.Queue()
    from_browser.put_nowait({"type": "websocket.connect"})
    for text in texts:
        from_browser.put_nowait({"type": "websocket.receive", "text": text})
    from_browser.put_nowait({"type": "websocket.disconnect", "code": 1000})
    [outcome] = await asyncio.gather(consumer({}, from_browser.get, None), return_exceptions=True)
    assert consumer.channel_name not in get_channel_layer().channels
    return consumer.steps, outcome


def test_the_layer_waits_for_the_connection_but_not_for_the_browsers_messages():
    assert run("first", "second") == (["connected", "told", "first", "second"], None)


def test_an_error_ends_the_socket_and_its_channel():
    steps, outcome = run("fail", "unread")
    assert (steps[-1], type(outcome)) == ("fail", ValueError)
