import asyncio

from asgiref.sync import async_to_sync

from game.sockets.broadcast import Broadcast
from game.sockets.member import Errands
from game.sockets.table import TableConsumer


def test_a_group_is_heard_by_its_listeners_alone_whichever_of_them_fails(caplog):
    async def fail(event):
        raise ValueError

    async def heard():
        broadcast, ours, theirs, gone = Broadcast(), *(asyncio.Queue() for _ in range(3))
        for listener in (fail, gone.put, ours.put):
            broadcast.listen("ours", listener)
        broadcast.listen("theirs", theirs.put)
        broadcast.forget("ours", gone.put)
        messages = [("nobody's", {"type": "lost"}), ("ours", {"type": "news"})]
        await asyncio.to_thread(broadcast.publish, messages)
        return await asyncio.wait_for(ours.get(), 30), theirs.qsize(), gone.qsize()

    assert async_to_sync(heard)() == ({"type": "news"}, 0, 0)
    assert caplog.messages == ["A socket failed at a news event"]


def test_a_message_is_dropped_once_the_sockets_loop_has_closed():
    broadcast, heard = Broadcast(), asyncio.Queue()

    async def listen():
        broadcast.listen("table", heard.put)

    asyncio.run(listen())
    broadcast.publish([("table", {"type": "table.update"})])
    assert heard.empty()


def test_an_update_is_shown_at_once_but_overtakes_no_errand():
    class Socket(TableConsumer):
        async def deliver(self, update):
            shown.append(update)

    async def show_both():
        socket, history = Socket(), asyncio.Event()
        socket.news = Errands(lambda job: job())
        await socket.show("first")
        socket.news.add(history.wait)
        await socket.show("second")
        await asyncio.sleep(0)
        assert shown == ["first"]
        history.set()
        await socket.news.finish()

    shown = []
    async_to_sync(show_both)()
    assert shown == ["first", "second"]
