"""The settings of a site that counts its CPU by route, frame and task.

A release runs this file too, so it names only what both have. SIGWINCH writes the counts.
"""

import asyncio
import json
import os
import re
import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import wraps
from typing import Any

from django.apps import AppConfig, apps

from batak_site.settings import *  # noqa: F403
from batak_site.settings import CACHE_DIR, DATA_DIR, INSTALLED_APPS

INSTALLED_APPS.append("metered.Meter")

THINKING, JUDGING = "thinking", "judging"
JUDGES = ("task judge_matches", "task advance_reviews", "task search_for_rings", JUDGING)
FRIENDS = 2  # to each side of a member, in the order of joining

_seconds: Counter[str] = Counter()
_times: Counter[str] = Counter()
_account = ContextVar("account", default="")  # which new tasks and threads' jobs inherit


class _Thread(threading.local):
    account, since = "", 0.0

    def switch(self, account: str) -> str:
        """Charges the time since the last switch, and gives the account that it went to."""
        now, before = time.thread_time(), self.account
        _seconds[before] += now - self.since
        self.account, self.since = account, now
        return before


_thread = _Thread()


def _charge(account: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    before = _thread.switch(account)
    try:
        return function(*args, **kwargs)
    finally:
        _thread.switch(before)


class _Charged(Coroutine[Any, Any, Any]):
    """Charges each step of a coroutine, and not what the loop does between them."""

    def __init__(self, account: str, steps: Any) -> None:
        self._account, self._steps = account, steps

    def send(self, value: Any = None) -> Any:
        return _charge(self._account, self._steps.send, value)

    def throw(self, *error: Any) -> Any:
        return _charge(self._account, self._steps.throw, *error)

    def close(self) -> None:
        self._steps.close()

    def __await__(self) -> Any:
        return self

    __next__ = send


def _new_task(loop: Any, steps: Any, **options: Any) -> asyncio.Task[Any]:
    return asyncio.Task(_Charged(_account.get(), steps), loop=loop, **options)


def _meter(owner: Any, name: str, account_of: Callable[..., str]) -> None:
    function = getattr(owner, name)

    def plain(*args: Any, **kwargs: Any) -> Any:
        _times[account := account_of(*args, **kwargs)] += 1
        return _charge(account, function, *args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        asyncio.get_running_loop().set_task_factory(_new_task)
        _times[account := account_of(*args, **kwargs)] += 1
        token = _account.set(account)
        try:
            return await _Charged(account, function(*args, **kwargs))
        finally:
            _account.reset(token)

    metered = awaited if asyncio.iscoroutinefunction(function) else plain
    setattr(owner, name, wraps(function)(metered))


def _route(router: Any, scope: Any, *streams: Any) -> str:
    path = re.sub(r"^/(tables|matches)/[a-z0-9]{16}/", r"/\1/CODE/", scope["path"])
    return f"{scope['method']} {path}" if scope["type"] == "http" else "sockets"


class Meter(AppConfig):
    name = "metered"

    def ready(self) -> None:
        from celery.signals import task_postrun, task_prerun
        from channels.routing import ProtocolTypeRouter

        from game import bots
        from game.routing import websocket_urlpatterns

        def frame(consumer: Any, text_data: str) -> str:
            return f"frame {json.loads(text_data)['type']}"

        def thought(*args: Any, **kwargs: Any) -> str:
            if _thread.account not in JUDGES:
                return THINKING
            _thread.switch(JUDGING)  # The task has found work, and the rest of it is that.
            return JUDGING

        def submit(pool: Any, job: Any, /, *args: Any, **kwargs: Any) -> Any:
            return plain_submit(pool, _charge, _account.get(), job, *args, **kwargs)

        def begin_task(task: Any, **details: Any) -> None:
            _times[account := f"task {task.name.rpartition('.')[2]}"] += 1
            _thread.switch(account)

        def write(*signalled: Any) -> None:
            _times["expert loaded"] = bots.is_ready()
            counts = json.dumps([dict(_seconds), dict(_times)])
            (DATA_DIR / f"{os.getpid()}.counts").write_text(counts)

        plain_submit = ThreadPoolExecutor.submit
        ThreadPoolExecutor.submit = submit  # type: ignore[method-assign, assignment]
        _meter(ProtocolTypeRouter, "__call__", _route)
        for consumer in {each.callback.consumer_class for each in websocket_urlpatterns}:
            _meter(consumer, "receive", frame)
        for search in {"choose", "appraise", "glance"} & set(bots.__all__):
            _meter(bots, search, thought)
        task_prerun.connect(begin_task, weak=False)
        task_postrun.connect(lambda **details: _thread.switch(""), weak=False)
        signal.signal(signal.SIGWINCH, write)


def prepare(count: int) -> list[str]:
    """Compiles the expert. Gives the session keys of new members, who have a few friends each."""
    from django.test import Client

    from game import bots

    bots.warm_up(CACHE_DIR)
    create = apps.get_model("accounts", "Member").objects.create_user
    befriend = apps.get_model("accounts", "Friendship").objects.create
    members, keys = [create(f"Oyuncu{number}") for number in range(count)], []
    for number, member in enumerate(members):
        for step in range(1, FRIENDS + 1):
            befriend(asker=member, asked=members[number - step], state="accepted")
        (client := Client()).force_login(member)
        keys.append(client.cookies["sessionid"].value)
    return keys
