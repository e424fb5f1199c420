"""Against a real Redis, as someone who can read and write it, but lacks the site's key."""

import asyncio
import base64
import json
import os
import pickle
import queue
import threading

import msgspec
import pytest
import redis
from asgiref.sync import async_to_sync
from celery import Celery
from celery.worker import state as worker_state
from django.conf import settings

from batak_site import sealing
from batak_site.broadcast import CHANNEL, RedisBroadcast
from batak_site.cache import RedisOrLocalCache
from batak_site.celery import app as site_app
from tests.bench import servers

HAND = "AS KS QS JS"


@pytest.fixture
def server(tmp_path):
    if not servers.find("redis-server"):
        pytest.skip("Redis is not installed.")
    server = servers.Redis(tmp_path)
    server.start()
    yield server
    server.kill()


@pytest.fixture
def url(server):
    return server.url


@pytest.fixture
def intruder(url):
    with redis.Redis.from_url(url) as client:
        yield client


def test_a_seal_opens_only_whole_for_its_purpose_and_with_the_key(settings):
    sealed = sealing.seal(b"hand", "task")
    assert sealing.unseal(sealed, "task") == b"hand"
    cut = [sealed[:size] for size in range(len(sealed))]
    changed = [sealed[:at] + bytes([byte ^ 1]) + sealed[at + 1 :] for at, byte in enumerate(sealed)]
    for broken in cut + changed:
        with pytest.raises(sealing.BrokenSealError):
            sealing.unseal(broken, "task")
    with pytest.raises(sealing.BrokenSealError):
        sealing.unseal(sealed, "message")
    settings.SECRET_KEY = "another site's"
    sealing._cipher.cache_clear()
    with pytest.raises(sealing.BrokenSealError):
        sealing.unseal(sealed, "task")
    sealing._cipher.cache_clear()


async def until_subscribed(client):
    async with asyncio.timeout(30):
        while not client.pubsub_channels():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def test_a_tables_messages_cannot_be_read_forged_or_sent_to_another_table(url, intruder):
    async def first_heard_while_meddling():
        broadcast, heard = RedisBroadcast(url), asyncio.Queue()
        broadcast.listen("table.ours", heard.put)
        await until_subscribed(intruder)
        with intruder.pubsub() as tap:
            tap.psubscribe("*")
            assert tap.get_message(timeout=30)["type"] == "psubscribe"
            broadcast.publish([("table.theirs", {"hand": HAND})])
            overheard = tap.get_message(timeout=30)
        assert HAND not in str(overheard)
        assert "theirs" not in str(overheard)

        intruder.publish(CHANNEL, overheard["data"])
        intruder.publish(CHANNEL, msgspec.msgpack.encode([("table.ours", {"hand": "forged"})]))
        broadcast.publish([("table.ours", {"hand": "ours"})])
        return await asyncio.wait_for(heard.get(), 30)

    assert async_to_sync(first_heard_while_meddling)() == {"hand": "ours"}


def test_the_sockets_hear_again_after_redis_restarts(server, intruder):
    async def heard_after_a_restart():
        broadcast, heard = RedisBroadcast(server.url), asyncio.Queue()
        broadcast.listen("table", heard.put)
        await until_subscribed(intruder)
        server.kill()
        await asyncio.to_thread(server.start)
        await until_subscribed(intruder)
        broadcast.publish([("table", {"type": "back"})])
        return await asyncio.wait_for(heard.get(), 30)

    assert async_to_sync(heard_after_a_restart)() == {"type": "back"}


def test_a_cached_value_cannot_be_read_forged_or_moved(url, intruder, tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (tmp_path / "ran",)

    cache = RedisOrLocalCache(url, {})
    cache.set("true", [HAND])
    stored = intruder.get(cache.make_key("true"))
    assert HAND.encode() not in stored
    intruder.set(cache.make_key("moved"), stored)
    intruder.set(cache.make_key("forged"), pickle.dumps(MakesAFolder()))
    assert cache.get_many(["true", "moved", "forged"]) == {"true": [HAND]}
    assert not (tmp_path / "ran").exists()
    assert [cache.add("true", 1), cache.delete("true"), cache.add("true", 1)] == [False, True, True]


@pytest.mark.django_db(transaction=True)  # A worker tidies connections around each task.
def test_a_task_cannot_be_read_forged_or_turned_into_another(url, intruder, monkeypatch):
    monkeypatch.setenv("CELERY_SKIP_CHECKS", "1")
    app, ran = Celery(broker=url, set_as_current=False), queue.Queue()
    same = ("task_serializer", "accept_content", "task_protocol")
    app.conf.update({name: site_app.conf[name] for name in same})
    app.conf.worker_consumer = settings.CELERY_WORKER_CONSUMER
    app.conf.worker_enable_remote_control = False

    def note(task, text):
        ran.put((task.name, text))

    for name in ("harmless", "harmful"):
        app.task(name=name, shared=False, bind=True)(note)

    app.send_task("harmless", [HAND])
    stored = intruder.rpop("celery")
    message = json.loads(stored)
    assert HAND.encode() not in stored + base64.b64decode(message["body"])
    forged = {"task": "harmful", "id": "1", "args": ["forged"], "kwargs": {}}
    for serializer in ("json", "pickle"):
        with app.producer_or_acquire() as producer:
            producer.publish(forged, routing_key="celery", serializer=serializer)
    intruder.lpush("celery", json.dumps(message | {"headers": {"task": "harmful"}}))
    app.send_task("harmless", ["last"])

    worker = app.WorkController(pool="solo", without_heartbeat=True, use_eventloop=False)

    def work():
        app.set_current()  # for this thread alone
        worker.start()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        assert [ran.get(timeout=30) for _ in range(2)] == [("harmless", HAND), ("harmless", "last")]
    finally:
        # It must stop in its own thread: `stop` from here would read from the connection it holds.
        worker_state.should_stop = 0
        thread.join(60)
        worker_state.should_stop = None
