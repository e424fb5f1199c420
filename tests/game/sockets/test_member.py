"""How a socket reads, with the test as the web server."""

import asyncio
import json

from asgiref.sync import async_to_sync

from game.sockets import limits
from game.sockets.broadcast import get_broadcast
from game.sockets.member import MemberConsumer
from game.sockets.messages import MAX_MESSAGE_CHARS


class Slow(MemberConsumer):
    """It is told something while it connects, and cannot answer the browser until it has heard."""

    def __init__(self):
        super().__init__()
        self.steps, self.sent = [], []
        self.told, self.let_go, self.arriving = asyncio.Event(), asyncio.Event(), asyncio.Queue()
        self.arriving.put_nowait({"type": "websocket.connect"})
        scope = {"cookies": {}, "headers": []}
        self.running = asyncio.create_task(self(scope, self.arriving.get, self.note_sent))

    async def connect(self):
        self.listen_to("slow")
        get_broadcast().publish([("slow", {"type": "tell"})])
        await asyncio.sleep(0.1)
        self.steps.append("connected")

    async def tell(self, event):
        self.steps.append("told")
        self.told.set()

    async def receive(self, text_data):
        await self.told.wait()
        self.steps.append(text_data)
        if text_data == "fail":
            raise ValueError
        if text_data == "stall":
            await self.let_go.wait()

    async def note_sent(self, message):
        self.sent.append(message.get("code") or json.loads(message["text"])["reason"])

    async def arrive(self, *texts, until):
        for text in texts:
            self.arriving.put_nowait({"type": "websocket.receive", "text": text})
        async with asyncio.timeout(30):
            while not until():  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def hang_up(self):
        self.arriving.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await asyncio.sleep(0.01)
        self.let_go.set()
        [outcome] = await asyncio.gather(self.running, return_exceptions=True)
        assert "slow" not in get_broadcast().listeners
        return outcome


def with_socket(test):
    async def run():
        await test(Slow())

    def plain_test():
        async_to_sync(run)()

    return plain_test


@with_socket
async def test_the_news_waits_for_the_connection_but_not_for_the_browsers_messages(socket):
    await socket.arrive("first", "second", until=lambda: "second" in socket.steps)
    assert await socket.hang_up() is None
    assert socket.steps == ["connected", "told", "first", "second"]


@with_socket
async def test_an_error_closes_the_socket(socket):
    await socket.arrive("fail", "unread", until=lambda: socket.sent)
    assert (await socket.hang_up(), socket.sent, socket.steps[-1]) == (None, [4503], "fail")


@with_socket
async def test_a_flood_is_refused_and_closed_while_the_first_message_is_still_in_hand(socket):
    await socket.arrive("stall", until=lambda: "stall" in socket.steps)
    await socket.arrive(*["?" * 100_000] * 3 * limits.FLOOD, until=socket.arriving.empty)
    assert (set(socket.sent[:-1]), socket.sent[-1]) == ({"too_many_messages"}, 4429)
    assert len(socket.answers) <= 1 + limits.MESSAGES_IN_A_BURST
    socket.let_go.set()
    await socket.arrive(until=lambda: not socket.answers)
    assert (await socket.hang_up(), socket.steps[-1]) == (None, "stall")


@with_socket
async def test_a_long_message_is_not_kept_whole(socket):
    await socket.arrive("?" * 100_000, until=lambda: len(socket.steps) == 3)
    assert (await socket.hang_up(), len(socket.steps[-1])) == (None, MAX_MESSAGE_CHARS + 1)


@with_socket
async def test_when_the_browser_hangs_up_its_last_word_counts_but_no_backlog(socket):
    await socket.arrive("first", until=lambda: "first" in socket.steps)
    await socket.arrive("stall", "backlog", until=lambda: True)
    assert (await socket.hang_up(), socket.steps[-1]) == (None, "stall")
