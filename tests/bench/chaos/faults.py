"""What is done to the stack. Each fault returns once all that it stopped is back."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import redis

from tests.bench.chaos.proxy import Proxy
from tests.bench.servers import Servers
from tests.bench.site import Site
from tests.bench.waiting import listens, wait_for

# In seconds, against a turn of about 6. The site has to notice both kinds.
BRIEF, LONG = 1, 8
PAST_A_TAKEOVER = 20

Fault = Callable[[], None]


def plan(site: Site, servers: Servers, proxy: Proxy, *, short: bool) -> dict[str, Fault]:
    web = [name for name in site.commands if name.startswith("web")]

    def kill(names: list[str], seconds: float) -> None:
        site.kill(*names)
        time.sleep(seconds)
        relaunch(names)

    def relaunch(names: list[str]) -> None:
        site.launch(*names)
        wait_for(lambda: all(map(listens, site.ports)), "the web processes")
        wait_for(lambda: workers_listening() == 2, "the workers", pause=0.1)

    def workers_listening() -> int:
        with redis.Redis.from_url(servers.redis.url) as client:
            clients: Any = client.client_list()
        return sum(each["cmd"] == "brpop" for each in clients)

    def restart(name: str, seconds: float) -> None:
        server = getattr(servers, name)
        server.kill()
        time.sleep(seconds)
        server.start()

    def flush_redis() -> None:
        with redis.Redis.from_url(servers.redis.url) as client:
            client.flushall()

    def cut_off() -> None:
        proxy.dead = True
        time.sleep(PAST_A_TAKEOVER)
        proxy.dead = False

    def stop_everything() -> None:
        site.kill()
        servers.redis.kill()
        restart("postgresql", BRIEF if short else LONG)
        servers.redis.start()
        relaunch(list(site.commands))

    essential: dict[str, Fault] = {
        "kill every web process, for long": partial(kill, web, LONG),
        "kill the workers and beat": partial(kill, ["alarms", "bots", "beat"], 0),
        "flush Redis": flush_redis,
        "restart Redis": partial(restart, "redis", BRIEF),
        "restart PostgreSQL": partial(restart, "postgresql", BRIEF),
        "a dead proxy": cut_off,
        "stop everything": stop_everything,
    }
    further: dict[str, Fault] = {
        **{f"kill {name}": partial(kill, [name], BRIEF) for name in site.commands},
        "kill the alarms' worker, for long": partial(kill, ["alarms"], LONG),
        "stop Redis, for long": partial(restart, "redis", LONG),
        "stop PostgreSQL, for long": partial(restart, "postgresql", LONG),
    }
    return essential if short else further | essential
