"""The browser's check of the shuffle, against an honest server and against cheats."""

import json
from contextlib import ExitStack

import msgspec
import pytest
from playwright.sync_api import expect

from game.engine import shuffle
from game.engine.cards import DECK
from game.engine.games import Ihaleli
from tests.browser.accessibility import assert_accessible
from tests.browser.cheat import Cheat
from tests.browser.inspection import inspect
from tests.browser.player import play_until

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
    """Slow enough that a deal's result stays, and no salt is late."""
    return start_site(time_scale=2)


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


# Feeds frames to a witness as a socket would, and gives its findings for the last.
WITNESS = """async (frames) => {
    const { Witness } = await import("/static/game/table/fairness/witness.js");
    localStorage.clear();
    crypto.getRandomValues = (bytes) => bytes.fill(0xaa);
    return new Promise((resolve) => {
        const witness = new Witness((findings) => findings.length && resolve(findings));
        frames.forEach((frame) => witness.observe(frame));
    });
}"""
SECRETS = ["01" * 32, "02" * 32]
SALTS = ["a" * 32, "", "", ""]


def frame(index=None, phase="done", match="one", salts=SALTS, secrets=SECRETS, **changes):
    """For seat 0, before the first deal or in one."""
    dealt = index is not None
    told = {
        "commitments": list(map(shuffle.commitment, SECRETS)),
        "bots": [1, 2, 3],
        "wants_salt": not dealt,
        "salts": salts if dealt else None,
        "secrets": secrets,
    }
    deal = dealt and {
        "phase": phase,
        "dealer": (shuffle.first_dealer(SECRETS[0], salts) + index) % 4,
        "hand": shuffle.shuffled(Ihaleli(), SECRETS[index], salts).hands[0],
        **dict.fromkeys(["plays", "trick", "last_trick"], ()),
        **changes,
    }
    view = {"seat": 0, "players": [], "shuffle": told, "deal_index": index or 0, "deal": deal}
    return json.loads(msgspec.json.encode({"match": match, "view": view}))


def test_what_a_witness_makes_of_each_story(new_player):
    page = new_player(member=False).page
    page.goto("/fairness/")
    others = [SALTS[0], "", "b" * 32, ""]
    wrong_dealer = (shuffle.first_dealer(SECRETS[0], SALTS) + 1) % 4
    stories = {
        "honest": ([frame(), frame(0), frame(1)], ["fair", "fair"]),
        "gone as a deal ended": ([frame(), frame(0, "bid"), frame(1)], ["missed", "fair"]),
        "a card short": (
            [frame(), frame(0, hand=shuffle.shuffled(Ihaleli(), SECRETS[0], SALTS).hands[0][1:])],
            ["missed"],
        ),
        "another device": ([frame(0, "bid"), frame(0)], ["no-salt"]),
        "salt dropped": ([frame(), frame(0, salts=[""] * 4)], ["late"]),
        "match dropped": ([frame(match="zero"), frame(), frame(0)], ["restarted"]),
        "secret held back": ([frame(), frame(0, secrets=[])], ["secret"]),
        "wrong dealer": ([frame(), frame(0, "bid", dealer=wrong_dealer), frame(0)], ["dealer"]),
        "salts changed later": ([frame(), frame(0), frame(1, salts=others)], ["fair", "cards"]),
        "a fifth salt": ([frame(), frame(0, salts=[*SALTS, "b" * 32])], ["cards"]),
    }
    found = {name: page.evaluate(WITNESS, frames) for name, (frames, _) in stories.items()}
    assert found == {name: findings for name, (_, findings) in stories.items()}

    page.evaluate("delete Crypto.prototype.subtle")  # as on a page without HTTPS
    assert page.evaluate(WITNESS, [frame(), frame(0)]) == ["insecure"]
    assert page.evaluate(WITNESS, [frame(), frame(0, salts=others)]) == ["bot-salt"]


def test_the_fairness_page_holds_a_record_against_what_this_browser_saved(new_player, tmp_path):
    page = new_player(member=False, locale="en-GB").page

    def outcome(salts):
        deal = {
            "dealer": shuffle.first_dealer(SECRETS[0], salts),
            "commitment": shuffle.commitment(SECRETS[0]),
            "secret": SECRETS[0],
            "hands": shuffle.shuffled(Ihaleli(), SECRETS[0], salts).hands,
            "moves": [],
        }
        record = {"format": 1, "variant": "ihaleli", "salts": salts, "deals": [deal]}
        (tmp_path / "batak.json").write_text(json.dumps(record, indent=2), "utf-16")
        page.set_input_files("[name=file]", tmp_path / "batak.json")
        with page.expect_navigation():
            page.click('[data-action="check-record"]')
        expect(page.locator(".verdict h3")).to_contain_text("Every deal fits its shuffle")
        return page.locator(".own-check p:visible").get_attribute("data-outcome")

    page.goto("/fairness/")
    assert outcome(SALTS) == "unknown"
    page.evaluate(WITNESS, [frame(), frame(0)])
    assert outcome(SALTS) == "fair"
    assert outcome(["c" * 32, "", "", ""]) == "mismatch"
    assert_accessible(page)
