import asyncio
import threading
from datetime import timedelta
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from asgiref.sync import async_to_sync

from game.sockets import heartbeat
from game.sockets.logins import Login
from game.sockets.table import TableConsumer
from game.sockets.threads import ahead_of_the_queue, in_thread
from game.tables.models import Seat
from tests.support.tables import waiting_table


@pytest.mark.django_db(transaction=True)
def test_members_are_heard_while_moves_queue_up(new_member, monkeypatch):
    monkeypatch.setattr(heartbeat, "heartbeat_interval", lambda: timedelta(milliseconds=10))
    member = new_member()
    table, beats, unblock = waiting_table([member]), heartbeat.Heartbeat(), threading.Event()
    seat = Seat.objects.get()

    class Socket:
        code, login = table.code, Login("", member.pk, "", 0)

        async def ping_if_quiet(self):
            beats.heard(member.pk, seat.pk)

    def was_seen():
        return Seat.objects.get().seen_at > seat.seen_at

    async def with_every_thread_taken():
        moves = asyncio.gather(*(in_thread(unblock.wait, 30) for _ in range(8)))
        beats.join(socket := Socket())
        while not (moves.done() or await ahead_of_the_queue(was_seen)):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        beats.leave(socket)
        still_taken = not moves.done()
        unblock.set()
        await moves
        return still_taken

    assert async_to_sync(with_every_thread_taken)()


def test_a_table_counts_as_served_for_its_players_and_a_little_after_they_go(monkeypatch):
    class Socket(NamedTuple):
        table_id: int
        seated: bool

    async def watch():
        beats, player, spectator = heartbeat.Heartbeat(), Socket(1, True), Socket(2, False)
        beats.join(player)
        beats.join(spectator)
        assert beats.tables_served() == [1]
        beats.leave(player)
        assert beats.tables_served() == [1]
        monkeypatch.setattr(heartbeat, "STILL_SERVED_FOR", 0)
        assert beats.tables_served() == []

    async_to_sync(watch)()


def test_a_rush_is_many_sockets_that_came_within_a_second(monkeypatch):
    now = 0
    monkeypatch.setattr(heartbeat, "time", SimpleNamespace(monotonic=lambda: now))

    async def arrive():
        nonlocal now
        beats = heartbeat.Heartbeat()
        for socket in range(heartbeat.RUSH):
            assert not beats.in_a_rush
            beats.join(socket)
        assert beats.in_a_rush
        now = 1
        beats.join("one more")
        assert not beats.in_a_rush

    async_to_sync(arrive)()


def test_a_socket_is_pinged_only_after_a_beat_of_quiet():
    socket, sent = TableConsumer(), []

    async def send(message):
        sent.append(message["text"])

    socket.base_send, socket.quiet = send, False
    async_to_sync(socket.ping_if_quiet)()
    assert sent == []
    async_to_sync(socket.ping_if_quiet)()
    assert sent == ['{"type":"ping"}']
