from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from game.refusals import RefusedError


@pytest.fixture(params=[1, -1], ids=["forward", "backward"])
def race(request):
    """Gives "ok" or the refusal's reason for each action. Runs differ in who starts first."""

    def run(*actions):
        barrier = Barrier(len(actions))

        def outcome(action):
            try:
                connection.ensure_connection()
                barrier.wait()
                action()
            except RefusedError as refusal:
                return refusal.reason
            finally:
                connection.close()
            return "ok"

        order = request.param
        with ThreadPoolExecutor(len(actions)) as threads:
            return list(threads.map(outcome, actions[::order]))[::order]

    return run


@pytest.fixture
def browser_of(db):
    def make(member):
        client = Client(headers={"accept-language": "en"})
        if member:
            client.force_login(member)
        return client

    return make


@pytest.fixture
def staff(moderator, clock):
    client = Client(headers={"accept-language": "en"})
    client.force_login(moderator)
    return client
