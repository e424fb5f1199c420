"""The browser's check of the shuffle, against an honest server and against cheats."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.games import Ihaleli
from tests.browser.cheat import Cheat
from tests.browser.inspection import inspect
from tests.browser.player import play_until
from tests.support.timing import LONG, patient

OTHER_SECRET = "ab" * 32


class Table:
    """Koz maça, with the browser in seat 0, and sockets in the others."""

    def __init__(self, player, others, stack):
        self.player, self.page = player, player.page
        self.path = player.visitor.open_table(mode="kozmaca")
        self.tabs = [stack.enter_context(visitor.connect(self.path)) for visitor in others]
        for seat, tab in enumerate(self.tabs, start=1):
            tab.send("sit", seat=seat)
        self.page.goto(self.path)
        expect(player.seat(3)).to_contain_text(others[2].name)

    @property
    def view(self):
        return self.tabs[0].view

    def until(self, condition):
        """The line carries nothing unless Playwright is at work."""
        play_until([], lambda: self.page.evaluate("true") and condition())

    def start(self):
        self.player.action("start").click()
        self.until(lambda: self.view and self.view["deal"])

    def play_a_deal(self, cards=0):
        """It ends by a surrender, as soon as that many cards are played."""
        answered = set()

        def far_enough():
            if self.view["phase"] == "play" and len(self.view["deal"]["plays"]) >= cards:
                return True
            self.player.move_if_able()
            for tab in self.tabs:
                view = tab.view
                if view["deal"] and view["deal"]["legal"] and (tab, view["step"]) not in answered:
                    answered.add((tab, view["step"]))
                    tab.send("move", step=view["step"], move=view["deal"]["legal"][0])
            return False

        self.until(far_enough)
        self.tabs[0].move("surrender")
        self.player.expect_phase("done")

    def expect_no_mark(self, outcome, finding):
        expect(self.page.locator(f'dialog [data-finding="{finding}"]')).to_be_visible()
        expect(self.page.locator("dialog h2")).to_have_attribute("data-outcome", outcome)
        assert self.page.locator(".sheet .checked").count() == 0
        assert self.page.locator("#alarm button").count() == (outcome == "mismatch")

    def open_explanation(self):
        self.page.locator('.result [data-action="fairness"]').press("Enter")


@pytest.fixture(scope="module")
def site(browser, start_site):
    """A deal's result stays."""
    return start_site(time_scale=1, **patient(deal_pause=LONG))


@pytest.fixture
def new_table(new_player, site):
    with ExitStack() as stack:

        def make(**cheat):
            player = new_player(locale="en-GB")
            Cheat(player.page, **cheat)
            return Table(player, [site.visitor() for _ in range(3)], stack)

        yield make


def test_an_honest_deal_gets_a_mark_that_explains_itself_and_outlasts_a_reload(new_table):
    table = new_table()
    table.start()
    table.play_a_deal(cards=1)
    expect(table.page.locator(".result .sheet .checked")).to_have_count(1)
    table.page.reload()
    expect(table.page.locator(".result .fairness")).to_have_text("✓ Shuffle checked")
    table.open_explanation()
    expect(table.page.locator("dialog")).to_contain_text("So the site did not choose them.")
    assert table.page.locator("#alarm button").count() == 0


def stranger_to(view, seat):
    """A card that the seat was not dealt, as only a server that knows the secret could tell."""
    told = view["shuffle"]
    hand = shuffle.shuffled(Ihaleli(), told["secrets"][0], told["salts"]).hands[seat]
    return next(card for card in DECK if card not in hand)


def swap_a_card_in_the_hand(view):
    if view["phase"] == "bid":
        hand = view["deal"]["hand"]
        hand[0] = next(card for card in DECK if card not in hand)


def swap_a_played_card(view):
    if view["phase"] == "done":
        play = view["deal"]["plays"][0]
        play[1] = stranger_to(view, play[0])


def swap_the_secret_and_its_commitment(view):
    if view["shuffle"]["secrets"]:
        view["shuffle"]["secrets"][0] = OTHER_SECRET
        view["shuffle"]["commitments"][0] = shuffle.commitment(OTHER_SECRET)


def give_a_bot_a_salt(view):
    """Seat 1 really has a salt, so the cards fit. It is shown as a bot, but only at first."""
    if view["phase"] == "waiting":
        view["shuffle"]["bots"].append(1)


CHEATS = {
    "a card in the hand": ({"view": swap_a_card_in_the_hand}, 0, "cards"),
    "a played card": ({"view": swap_a_played_card}, 1, "cards"),
    "a secret": ({"view": swap_the_secret_and_its_commitment}, 0, "secret"),
    "a salt": ({"salt": lambda salt: salt[::-1]}, 0, "salt"),
    "a bot's salt": ({"view": give_a_bot_a_salt}, 0, "bot-salt"),
}


@pytest.mark.parametrize("what", CHEATS)
def test_a_cheating_server_is_caught_loudly(new_table, what):
    cheat, cards, finding = CHEATS[what]
    table = new_table(**cheat)
    table.start()
    table.play_a_deal(cards)
    table.expect_no_mark("mismatch", finding)
    if finding == "secret":
        table.page.keyboard.press("Escape")
        expect(table.page.locator("#alarm")).to_have_text("The shuffle failed its check!")
        inspect(table.page)


def test_a_salt_that_was_lost_while_another_device_sent_one_is_no_alarm(new_table):
    lost = []
    table = new_table(salt=lambda salt: lost.append(salt) if line_is_bad else salt)
    line_is_bad = True
    with table.player.visitor.connect(table.path):
        table.start()
    table.until(lambda: lost)
    line_is_bad = False
    table.page.reload()
    table.play_a_deal()
    table.open_explanation()
    table.expect_no_mark("unchecked", "late")
