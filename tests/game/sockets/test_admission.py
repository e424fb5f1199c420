import asyncio

from asgiref.sync import async_to_sync

from game.sockets.limits import AT_A_TIME, FewAtATime


@async_to_sync
async def crowd():
    """Who has been let in: at first, and once the first has had its frame."""
    begun, answer = [], asyncio.Event()

    async def application(scope, receive, send):
        assert (await receive())["type"] == "websocket.connect"
        begun.append(scope["number"])
        await send({"type": "websocket.accept"})
        if scope["number"] == 0:
            await answer.wait()
            await send({"type": "websocket.send"})
        await receive()

    async def settle():
        for _ in range(20):
            await asyncio.sleep(0)
        return list(begun)

    door, queues, sockets = FewAtATime(application), [], []
    for number in range(AT_A_TIME + 3):
        queues.append(queue := asyncio.Queue())
        queue.put_nowait({"type": "websocket.connect"})
        socket = door({"number": number}, queue.get, asyncio.Queue().put)
        sockets.append(asyncio.ensure_future(socket))
    at_first = await settle()
    queues[AT_A_TIME].put_nowait({"type": "websocket.disconnect"})
    await settle()
    answer.set()
    then = await settle()
    for queue in queues:
        queue.put_nowait({"type": "websocket.disconnect"})
    await asyncio.wait_for(asyncio.gather(*sockets), 30)
    return at_first, then


def test_sockets_wait_their_turn_and_one_that_gave_up_costs_nothing():
    at_first, then = crowd()
    assert at_first == list(range(AT_A_TIME))
    assert then == [*at_first, AT_A_TIME + 1]
