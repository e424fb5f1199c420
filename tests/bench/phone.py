"""The table on a slow phone: how soon a tapped card moves, and what a still table costs."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

from tests.bench import release
from tests.bench.chromium import launched_chromium
from tests.bench.measuring import Figures
from tests.bench.site import Site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, CDPSession, Page

RUNS = 3
CPU_SLOWDOWN = 4
TIME_SCALE = 0.5
CARDS = 3
SETTLING, STILL_FOR = 2.4, 5  # seconds. The screen's edge flashes as a turn begins.
LEGAL_CARD = '.hand [data-move^="play "][aria-disabled="false"]'

# From the finger's lifting to the end of the first frame that shows it. Moves go out late, so no
# answer from the server can be what moved the card.
_NOTE_TAPS = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  setTimeout(() => send.call(this, text), text.includes('"play ') ? 500 : 0);
};
globalThis.taps = [];
addEventListener("click", ({ target, timeStamp }) => {
  const key = target.closest(".card")?.dataset.key;
  if (!key) return;
  requestAnimationFrame(() => {
    const hasMoved = document.querySelector(`:is(.trick .card, .lifted)[data-key="${key}"]`);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => taps.push(hasMoved ? performance.now() - timeStamp : Infinity);
    port2.postMessage(null);
  });
}, true);
"""
_OPEN_TABLE = """async () => {
  const token = () => document.cookie.match(/csrftoken=(\\w+)/)[1];
  const post = (path, fields) => fetch(path, {
    method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: token(), ...fields }),
  });
  await post("/accounts/guest/", { next: "/robots.txt" });
  const table = { mode: "kozmaca", speed: "calm", length: 3, kind: "private" };
  return (await post("/tables/new/", table)).url;
}"""


def run() -> dict[str, Figures]:
    roots = {release.RELEASE: release.checkout(), "today": settings.BASE_DIR}
    with ExitStack() as running:
        browser = running.enter_context(launched_chromium())
        urls = {}
        for name, root in roots.items():
            directory = Path(running.enter_context(tempfile.TemporaryDirectory()))
            variables = {"PYTHONPATH": str(root), "BATAK_PRELOAD_SEARCH": "off"}
            urls[name] = running.enter_context(Site(directory, TIME_SCALE, None, **variables)).url
        runs = [{name: _play(browser, url) for name, url in urls.items()} for _ in range(RUNS)]
    return {
        name: {
            figure: round(statistics.median(each[name][figure] for each in runs), 1)
            for figure in runs[0][name]
        }
        for name in roots
    }


def _play(browser: "Browser", url: str) -> Figures:
    screen = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
    with browser.new_context(**screen, has_touch=True, is_mobile=True) as phone:  # type: ignore[arg-type]
        phone.add_init_script(_NOTE_TAPS)
        page = phone.new_page()
        page.goto(f"{url}/accounts/login/")
        page.goto(page.evaluate(_OPEN_TABLE))
        page.tap('[data-action="start"]')
        page.locator('[data-move="bid 3"]').press("Enter")
        page.wait_for_selector(LEGAL_CARD)
        devtools = phone.new_cdp_session(page)
        devtools.send("Performance.enable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        time.sleep(SETTLING)
        busy = _share_busy(devtools)
        taps = [_lift_and_play(page) for _ in range(CARDS)]
    return {
        "still_percent": 100 * busy,
        "lift_ms": statistics.median(lift for lift, _ in taps),
        "play_ms": statistics.median(play for _, play in taps),
        "slowest_tap_ms": max(map(max, taps)),
    }


def _share_busy(devtools: "CDPSession") -> float:
    """Of the page's main thread, while its player's clock runs."""

    def read() -> dict[str, float]:
        return {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}

    before = read()
    time.sleep(STILL_FOR)
    grown = {name: value - before[name] for name, value in read().items()}
    return grown["TaskDuration"] / grown["Timestamp"]


def _lift_and_play(page: "Page") -> list[float]:
    card = page.locator(LEGAL_CARD).last
    card.wait_for()
    for _ in range(2):
        time.sleep(0.45)  # Or it would be a double tap.
        box = card.bounding_box()
        assert box is not None
        page.touchscreen.tap(box["x"] + 15, box["y"] + 20)
    time.sleep(0.3)  # Asking sooner would hold up the frame.
    page.wait_for_function("() => taps.length === 2", polling=100)
    return list(page.evaluate("taps.splice(0)"))
