import asyncio

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from game.consumers.base import LeanConsumer


class Slow(LeanConsumer):
    """It is told something while it handles the browser's message."""

    def __init__(self):
        super().__init__()
        self.steps, self.told = [], asyncio.Event()

    async def receive(self, text_data):
        await self.channel_layer.send(self.channel_name, {"type": "tell"})
        await asyncio.sleep(0.2)
        self.steps.append(text_data)
        if text_data == "fail":
            raise ValueError

    async def tell(self, event):
        self.steps.append("told")
        self.told.set()


@async_to_sync
async def run(text):
    consumer, from_browser = Slow(), asyncio.Queue()
    from_browser.put_nowait({"type": "websocket.receive", "text": text})
    running = asyncio.ensure_future(consumer({}, from_browser.get, None))
    if text != "fail":
        await asyncio.wait_for(consumer.told.wait(), 30)
        from_browser.put_nowait({"type": "websocket.disconnect", "code": 1000})
    [outcome] = await asyncio.gather(running, return_exceptions=True)
    assert consumer.channel_name not in get_channel_layer().channels
    return consumer.steps, outcome


@pytest.mark.parametrize("text", ["hello", "fail"])
def test_handlers_take_turns_and_the_channel_goes_with_the_socket(text):
    steps, outcome = run(text)
    assert steps[0] == text
    assert isinstance(outcome, ValueError) if text == "fail" else outcome is None
