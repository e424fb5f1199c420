"""On a running site, with beat, workers and sockets, the wall clock is set back and then ahead."""

import json
from contextlib import ExitStack

from tests.support.client import start_match
from tests.support.servers import wait_for

HOUR = 3600


def test_turns_time_out_and_quick_play_gets_its_bots(start_site):
    site = start_site(time_scale=0.05, DJANGO_SETTINGS_MODULE="tests.support.jumping_settings")
    clock, latecomer = site.log.with_name("clock"), site.visitor()
    with ExitStack() as stack:
        _, [tab] = start_match([site.visitor()], stack, mode="kozmaca", length=11)

        def times_out_twice():
            before = tab.view["players"][0]["timeouts"]
            tab.until(lambda: tab.view["players"][0]["timeouts"] >= before + 2, "two timeouts")

        clock.write_text(str(-HOUR))
        wait_for(lambda: "The clock was set back" in site.log.read_text(), "the sweep to notice")
        quick = stack.enter_context(
            latecomer.connect(latecomer.post("/play/quick/", mode="ihaleli"))
        )
        quick.until_dealt()
        times_out_twice()
        assert all(json.loads(latecomer.get("/healthz")).values())

        clock.write_text(str(HOUR))
        times_out_twice()
        wait_for(lambda: latecomer.get("/healthz"), "the site to be well")
        assert tab.view["players"][0]["control"] == "member"
