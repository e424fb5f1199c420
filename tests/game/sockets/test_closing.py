from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected

from game.sockets.table import TableConsumer


def test_a_ping_to_a_closing_socket_does_not_break_the_heartbeat():
    """The moment is too short to hit on purpose, so this raises what Daphne raises in it."""
    attempts = []

    async def closing(message):
        attempts.append(message["text"])
        raise Disconnected

    socket = TableConsumer()
    socket.base_send = closing
    async_to_sync(socket.ping_if_quiet)()
    assert attempts == ['{"type":"ping"}']
