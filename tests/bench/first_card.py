"""From a tap on a visitor's home page to cards on the screen, on a slow phone, the first time."""

import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

from tests.bench.chromium import launched_chromium
from tests.bench.measuring import Figures, summarise
from tests.bench.site import Site

if TYPE_CHECKING:
    from playwright.sync_api import Browser

RUNS = 3
CPU_SLOWDOWN = 4
# Lighthouse's "slow 4G" is a round trip of 150 ms and 1.6 Mbit/s. A delay added to each request
# leaves out DNS, TCP and TLS, so Chrome's own preset of that name makes it 3.75 times as long.
NETWORKS = {"round_trip_150ms": (150, 1_600), "devtools_slow_4g": (562.5, 1_440)}
UPLOAD_KBITS = 675
SECONDS_OF_READING = {"at_once": 0, "after_5s": 5}

# The page says when, since asking it from outside would add the asking.
_NOTE_TIMES = """
addEventListener("click", () => (sessionStorage.tapped = Date.now()), true);
const card = () => document.querySelector('[data-move^="play "]');
function look() {
  if (card().checkVisibility({ opacityProperty: true })) globalThis.dealt = Date.now();
  else requestAnimationFrame(look);
}
new MutationObserver((_, observer) => {
  if (!card()) return;
  observer.disconnect();
  requestAnimationFrame(look);
}).observe(document, { childList: true, subtree: true });
"""


def run() -> dict[str, dict[str, Figures]]:
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory), 1, None, BATAK_PRELOAD_SEARCH="off") as site,
        launched_chromium() as browser,
    ):
        _millis_to_cards(browser, site.url, (0, 100_000), 0)  # A running site has its templates.
        return {
            name: {
                when: summarise(
                    [_millis_to_cards(browser, site.url, network, reading) for _ in range(RUNS)]
                )
                for when, reading in SECONDS_OF_READING.items()
            }
            for name, network in NETWORKS.items()
        }


def _millis_to_cards(
    browser: "Browser", url: str, network: tuple[float, int], reading: float
) -> float:
    phone = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True)
    with phone:
        phone.add_init_script(_NOTE_TIMES)
        page = phone.new_page()
        latency, kbits = network
        conditions = {
            "offline": False,
            "latency": latency,
            "downloadThroughput": kbits * 125,
            "uploadThroughput": UPLOAD_KBITS * 125,
        }
        devtools = phone.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", conditions)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(url)
        time.sleep(reading)
        page.tap('[data-action="practice-ihaleli"]')
        took = page.wait_for_function("() => globalThis.dealt - sessionStorage.tapped", polling=200)
        return float(took.json_value())
