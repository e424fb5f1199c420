import asyncio

from batak_site.layers import InProcessChannelLayer


def test_a_message_is_dropped_once_the_sockets_loop_has_closed():
    layer = InProcessChannelLayer()

    async def listen():
        await layer.group_add("table", channel := await layer.new_channel())
        return channel

    channel = asyncio.run(listen())
    layer.publish("table", {"type": "table.update"})
    assert layer.channels[channel].empty()
