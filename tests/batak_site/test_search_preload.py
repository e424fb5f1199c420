from pathlib import Path

from django.conf import settings

from game import bots
from tests.support.servers import wait_for


def has_the_search(process):
    return "llvmlite" in Path(f"/proc/{process.pid}/maps").read_text()


def test_the_worker_alone_loads_the_search_and_without_being_asked(start_site, monkeypatch):
    bots.warm_up(settings.CACHE_DIR)  # so that the site need not compile
    monkeypatch.setenv("BATAK_PRELOAD_SEARCH", "on")
    site = start_site(time_scale=1)
    worker = site.running["bots" if site.on_services else "serve"]
    wait_for(lambda: has_the_search(worker), "the worker to load the search")
    assert list(filter(has_the_search, site.running.values())) == [worker]
