"""What a person does on the pages."""

import time
from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import expect

from game.engine.records.record import Record
from tests.support.servers import wait_for

PHONE = {"width": 360, "height": 640}
LEGAL = '[data-move][aria-disabled="false"]'
IN_THE_MENU = ("surrender", "leave")
PASSWORD = "demli-çay-77"


class Player:
    def __init__(self, page, name, visitor=None):
        self.page, self.name, self.visitor = page, name, visitor
        self.root = page.locator("#table")

    @property
    def path(self):
        return urlsplit(self.page.url).path

    @property
    def phase(self):
        return self.root.get_attribute("data-phase")

    @property
    def hand(self):
        return self.page.locator(".hand .card").evaluate_all("all => all.map(c => c.dataset.key)")

    def action(self, name, position=None):
        if name in IN_THE_MENU:
            self.open_menu()
        at = "" if position is None else f'[data-position="{position}"]'
        return self.page.locator(f'[data-action="{name}"]{at}').filter(visible=True).first

    def open_menu(self):
        if not self.page.locator(".menu").count():
            self.action("menu").press("Enter")

    def toggle_option(self, name):
        self.open_menu()
        self.page.press(f'[data-action="option"][data-key="{name}"]', "Enter")
        self.page.keyboard.press("Escape")

    def card(self, card):
        return self.page.locator(f'.hand [data-move="play {card}"]')

    def seat(self, position):
        return self.page.locator(f'.seat[data-position="{position}"]')

    def expect_phase(self, phase):
        expect(self.root).to_have_attribute("data-phase", phase)

    def sign_up(self, name):
        self.name = name
        self.page.fill("[name=username]", name)
        self.page.fill("[name=email]", f"{name.encode().hex()}@example.com")
        self.page.fill("[name=password1]", PASSWORD)
        self.page.dblclick("main [type=submit]", delay=50)

    def choose(self, **choices):
        """In the lobby, a step behind its buttons."""
        self.action("choose-game").click()
        for field, value in choices.items():
            self.page.check(f'#choice [name="{field}"][value="{value}"]')

    def quick_play(self, mode, stake=0):
        self.choose(mode=mode, **({"stake": stake} if stake else {}))
        self.action("quick-play").click()

    def practise(self, mode):
        """From the lobby, or a visitor's home page."""
        button = self.page.locator(f'[data-action="practice-{mode}"]')
        if button.get_attribute("hidden") is not None:
            self.choose(mode=mode)
        button.click()

    def open_table(self, **choices):
        self.page.goto("/tables/new/")
        for field, value in {"length": 3, "kind": "private", **choices}.items():
            self.page.check(f'[name="{field}"][value="{value}"]')
        self.action("open-table").click()
        self.expect_phase("waiting")

    def sit_at(self, host, position):
        self.page.goto(host.path)
        self.action("sit", position).click()
        expect(host.seat(position)).to_contain_text(self.name)

    def move_if_able(self):
        """Finds and presses in one step, since the clock may move between the two."""
        self.page.evaluate("legal => document.querySelector(legal)?.click()", LEGAL)

    def double_tap(self, control, until):
        """The taps are stamped 100 ms apart, however long `until` takes to replace the control."""
        box, taps = control.bounding_box(), self.page.context.new_cdp_session(self.page)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        now = time.time()
        for moment in (now, now + 0.1):
            for kind in ("mousePressed", "mouseReleased"):
                tap = {"type": kind, "button": "left", "clickCount": 1, "timestamp": moment}
                taps.send("Input.dispatchMouseEvent", place | tap)
            until.wait_for()

    def download_record(self):
        with self.page.expect_download() as download:
            self.action("record").click()
        return msgspec.json.decode(download.value.path().read_bytes(), type=Record)

    def sheet_totals(self):
        cells = self.page.locator(".sheet").first.locator("tfoot td").all_text_contents()
        return tuple(int(cell.replace("−", "-")) for cell in cells)


def seat_together(players, **choices):
    """Starts a match with the players in order from seat 0, and bots in the other seats."""
    host = players[0]
    host.open_table(**choices)
    for position, player in enumerate(players[1:], start=1):
        player.sit_at(host, position)
    host.action("start").click()
    for player in players:
        player.expect_phase("bid")


def play_until(players, condition):
    def step():
        if condition():
            return True
        for player in players:
            player.move_if_able()
        return False

    wait_for(step, "the game to get there", timeout=240, pause=0.06)
