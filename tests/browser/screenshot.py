"""`make screenshot`: plays bots on a scratch site, and photographs the table on two screens."""

import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench.chromium import find_chromium
from tests.browser.player import LEGAL, PHONE, Player
from tests.support.servers import wait_for
from tests.support.site import Site

LAPTOP = {"width": 1280, "height": 800}
PICTURE = {"width": 1732, "height": 848}
FRAME = """
<body style="display: flex; gap: 24px; align-items: center; justify-content: center;
             height: 100vh; margin: 0">
  <img src="data:image/png;base64,{}" style="border-radius: 14px">
  <img src="data:image/png;base64,{}" style="border: 10px solid #17110d; border-radius: 30px;
">
"""


def is_worth_a_picture(player):
    """The player's turn, with a score on the sheet, a full hand and a trick under way."""

    def count(selector):
        return player.page.locator(selector).count()

    return (
        count(f".hand {LEGAL}") >= 3
        and count(".notes td strong") > 0
        and count(".trick:not(:has(.winning)) .card") >= 2
        and len(player.hand) >= 10
    )


def play(page):
    player = Player(page, None)
    page.goto("/accounts/signup/")
    player.sign_up("Defne")
    player.action("new-table").wait_for()
    player.open_table(length=9)
    player.action("start").click()

    def step():
        if page.locator(LEGAL).count() and not page.locator(".trick .winning").count():
            if is_worth_a_picture(player):
                return True
            player.move_if_able()
        return False

    wait_for(step, "a moment worth a picture", timeout=600)
    page.mouse.move(0, 0)


def photograph(page, size):
    page.set_viewport_size(size)
    return base64.b64encode(page.screenshot()).decode()


def side_by_side(browser, laptop, phone):
    """As WebP, which only the browser's own protocol offers."""
    page = browser.new_page(viewport=PICTURE)
    page.set_content(FRAME.format(laptop, phone))
    devtools = page.context.new_cdp_session(page)
    devtools.send(
        "Emulation.setDefaultBackgroundColorOverride", {"color": dict.fromkeys("rgba", 0)}
    )
    picture = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": 80})
    return base64.b64decode(picture["data"])


def main(target):
    with (
        tempfile.TemporaryDirectory() as directory,
        Site(Path(directory), time_scale=0.3, service_urls=None) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(
            base_url=site.url, locale="tr-TR", viewport=LAPTOP, reduced_motion="reduce"
        )
        play(page)
        target.write_bytes(side_by_side(browser, photograph(page, LAPTOP), photograph(page, PHONE)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
