"""One browser at a table whose other seats the test plays, so that it can wait for a position."""

import random
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from game.engine import games
from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect
from tests.browser.line import Line
from tests.browser.player import play_until
from tests.support.client import play_one_move, start_match
from tests.support.servers import wait_for
from tests.support.timing import LONG

FIRST_LOAD_LIMIT = 100_000

# Notes what the page asks of the device, and lets it happen.
WATCH_THE_DEVICE = """
window.asked = {start: [], vibrate: [], animate: []};
for (const [{prototype}, name] of
        [[AudioScheduledSourceNode, "start"], [Navigator, "vibrate"], [Element, "animate"]]) {
    const original = prototype[name];
    prototype[name] = function (...parameters) {
        asked[name].push(this.closest?.(".hand, .trick, .gathered")?.classList[0] ?? "");
        return original.apply(this, parameters);
    };
}"""

SKIP_A_TURNS_TIME = """(turn) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + turn;
    document.dispatchEvent(new Event("visibilitychange"));  // as a phone that wakes
}"""


class Table:
    """The player sits at seat 0, where a second tab of theirs shows the test what they see."""

    def __init__(self, player, path, tabs):
        self.player, self.path, self.tabs = player, path, tabs
        self.rng = random.Random(0)

    @property
    def deal(self):
        return self.tabs[0].view["deal"]

    @property
    def legal_cards(self):
        return [move[-2:] for move in self.deal["legal"] if move.startswith("play")]

    def open(self):
        self.player.page.goto(self.path)
        self.player.expect_phase(self.deal["phase"])

    def advance(self, until):
        """Plays every seat up to that position, and waits for the browser to show it."""
        while not until():
            play_one_move(self.tabs, self.rng)
        if self.player.page.url.endswith(self.path):
            play_until([], lambda: sorted(self.player.hand) == sorted(self.deal["hand"]))
            expect(self.player.seat(self.deal["to_move"][0])).to_contain_class("to-move")

    def let_the_others_play(self):
        """Without waiting for the browser, which may answer at once."""
        for seat in range(self.deal["to_move"][0], len(self.tabs)):
            tab = self.tabs[seat]
            tab.move(tab.until(lambda tab=tab: tab.view["deal"]["legal"], "its turn")[0])

    def expect_played(self, card):
        def arrived():
            self.player.page.evaluate("0")  # A line carries nothing unless Playwright is at work.
            return all([0, card] in tab.view["deal"]["plays"] for tab in self.tabs)

        wait_for(arrived, f"{card} to be played")

    def choices_ahead(self):
        """Before the player's turn: a card that will be legal, and one that will not."""
        trick, hand = self.deal["trick"], self.deal["hand"]
        if not trick or self.deal["legal"] or 0 in dict(trick):
            return None
        led = trick[0][1][1]
        following = [card for card in hand if card[1] == led]
        others = [card for card in hand if card[1] != led]
        return (following[0], others[0]) if following and others else None

    def asked(self, name):
        return self.player.page.evaluate(f"asked.{name}.splice(0)")


@pytest.fixture
def new_table(new_player, unhurried):
    with ExitStack() as stack:

        def make(mode="ihaleli", **device):
            player = new_player(site=unhurried, locale="en-GB", **device)
            player.page.add_init_script(WATCH_THE_DEVICE)
            others = [unhurried.visitor() for _ in range(games.MODES[mode].seats - 1)]
            return Table(
                player, *start_match([player.visitor, *others], stack, length=11, mode=mode)
            )

        yield make


def test_a_tap_lifts_a_second_plays_and_a_refused_card_comes_back(new_table):
    table = new_table(has_touch=True)
    player, page = table.player, table.player.page
    line = Line(page)
    table.advance(until=lambda: len(table.legal_cards) > 1)
    table.open()
    first, second, *_ = table.legal_cards

    player.card(first).tap()
    expect(player.card(first)).to_have_attribute("aria-pressed", "true")
    player.card(second).tap()
    expect(page.locator(".hand [aria-pressed]")).to_have_attribute("data-key", second)

    line.delays_moves = True
    player.card(second).tap()
    expect(page.locator(f'.trick [data-key="{second}"]')).to_be_visible()
    expect(player.card(second)).to_have_count(0)

    table.tabs[0].move(f"play {first}")
    table.expect_played(first)
    expect(player.card(second)).to_be_visible()
    play_until([], lambda: any(f"play {second}" in text for text in line.sent))
    line.deliver()
    expect(page.locator("#toast")).to_contain_text("moved on before your move arrived")


def declare(table):
    """The player wins the auction, whoever speaks first."""
    while table.deal["phase"] == "bid":
        tab, step = table.tabs[table.deal["to_move"][0]], table.tabs[0].view["step"]
        legal = tab.until(lambda tab=tab: tab.view["deal"]["legal"], "its turn")
        tab.move(legal[-1] if tab is table.tabs[0] else "pass")
        table.tabs[0].until(lambda step=step: table.tabs[0].view["step"] != step, "the call")


@pytest.mark.parametrize("mode", ["gommeli", "ihaleli-partners"])
def test_the_first_enabled_control_leads_through_a_burial_or_an_open_hand(new_table, mode):
    table = new_table(mode)
    declare(table)
    table.open()
    play_until([table.player], lambda: table.deal["plays"])
    assert len(table.deal["buried"]) == games.MODES[mode].kitty_size

    def due():
        return table.deal["chooser"] == 0 and table.deal["to_move"] == [
            table.deal["open_hand"] or 0
        ]

    table.advance(until=due)
    played = len(table.deal["plays"])
    play_until([table.player], lambda: len(table.deal["plays"]) > played)
    assert table.deal["plays"][played][0] == (table.deal["open_hand"] or 0)


def test_a_card_chosen_ahead_is_played_cancelled_or_explained(new_table):
    table = new_table()
    player, page = table.player, table.player.page
    chosen = page.locator(".hand [aria-pressed]")
    table.advance(until=table.choices_ahead)
    table.open()
    legal, illegal = table.choices_ahead()

    for cancelling_key in ("Enter", "Escape"):
        player.card(illegal).press("Enter")
        expect(chosen).to_have_attribute("data-key", illegal)
        page.keyboard.press(cancelling_key)
        expect(chosen).to_have_count(0)

    player.card(legal).press("Enter")
    table.let_the_others_play()
    table.expect_played(legal)

    table.advance(until=table.choices_ahead)
    _, illegal = table.choices_ahead()
    player.card(illegal).press("Enter")
    table.let_the_others_play()
    expect(page.locator("#toast")).to_contain_text("You must follow")
    expect(chosen).to_have_count(0)
    assert illegal in player.hand


def test_the_options_are_remembered_and_a_sole_card_plays_itself(new_table):
    table = new_table()
    player, page = table.player, table.player.page
    colours = """() => new Set([..."SHDC"].map((suit) => {
        const card = document.querySelector(".hand .card");
        card.dataset.suit = suit;
        return getComputedStyle(card).color;
    })).size"""
    table.advance(until=lambda: len(table.legal_cards) == 1)
    table.open()
    [sole] = table.legal_cards
    assert page.evaluate(colours) == 2
    player.toggle_option("fourColours")
    player.toggle_option("sound")
    player.open_menu()
    assert_accessible(page)

    page.reload()
    player.open_menu()
    expect(page.locator('[data-key="sound"]')).not_to_be_checked()
    assert page.evaluate(colours) == 4
    assert sole in player.hand
    player.toggle_option("playSoleCard")
    table.expect_played(sole)
    assert table.asked("start") == table.asked("animate") == []  # Muted, with reduced motion.


def test_the_turn_is_announced_and_the_cards_travel(new_table):
    table = new_table(reduced_motion="no-preference")
    player, page = table.player, table.player.page
    table.advance(until=lambda: table.deal["phase"] == "play" and not table.deal["legal"])
    table.open()
    assert table.asked("animate").count("hand") == len(player.hand)
    page.click(".centre")
    assert "Your turn" not in page.title()

    table.advance(until=lambda: table.legal_cards)
    expect(page).to_have_title(re.compile("^● Your turn"))
    wait_for(lambda: table.asked("vibrate"), "the buzz")
    table.advance(until=lambda: table.deal["winners"] and not table.deal["trick"])
    journeys = []
    wait_for(lambda: journeys.extend(table.asked("animate")) or "gathered" in journeys, "the trick")
    assert "trick" in journeys
    assert table.asked("start")

    player.action("last-trick").click()
    shown = page.locator(".last-trick .card").evaluate_all("all => all.map(c => c.dataset.key)")
    assert shown == [card for _, card in table.deal["last_trick"]]
    page.emulate_media(reduced_motion="reduce")
    inspect(page)
    player.action("notes").click()
    expect(page.locator(".notes tbody tr")).to_have_count(1)
    assert_accessible(page)


def test_the_clock_goes_into_extra_time_on_a_device_whose_date_is_wrong(new_table):
    table = new_table()
    page, seat = table.player.page, table.player.seat(0)
    page.add_init_script("Date.now = () => 0")
    table.advance(until=lambda: table.deal["legal"])
    table.open()
    expect(seat.get_by_role("timer")).to_have_text(re.compile(r"^[1-9]\d\d$"))
    expect(seat).not_to_contain_text("Extra time")

    page.evaluate(SKIP_A_TURNS_TIME, LONG)
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"You have \d+ s left"))
    expect(seat).to_contain_text("Extra time")


def test_the_first_load_is_small_and_all_from_this_host(new_table):
    table = new_table()
    page = table.player.page
    table.advance(until=lambda: table.deal["winners"])
    turkish = {"name": "django_language", "value": "tr", "url": table.player.visitor.url}
    page.context.add_cookies([turkish])  # English needs no catalogue.
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    urls, sizes = [], []
    network.on("Network.requestWillBeSent", lambda event: urls.append(event["request"]["url"]))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))

    page.goto(table.path, wait_until="networkidle")
    expect(page.locator(".hand .card")).to_have_count(12)
    print(f"{sum(sizes)} bytes in {len(urls)} requests")  # noqa: T201
    assert all(url.startswith(table.player.visitor.url) for url in urls)
    assert len(sizes) == len(urls)
    assert sum(sizes) < FIRST_LOAD_LIMIT
