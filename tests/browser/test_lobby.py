"""The lobby, the bar under every page, and a visitor's home page, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.player import PHONE
from tests.support.servers import wait_for

# What is drawn and can be tapped, on the whole page, with nothing opened.
CONTROLS = "a[href], button, input, select, textarea, summary"


@pytest.fixture(scope="module")
def site(unhurried):
    return unhurried


def test_people_come_and_go_while_play_stays_put_and_a_visitor_can_watch(new_player):
    member, other, visitor = new_player(), new_player(), new_player(member=False)
    page, play = member.page, member.action("quick-play")
    page.goto("/")
    place = play.bounding_box()
    other.open_table(kind="public", mode="gommeli", stake=100)
    row = page.locator("#listing li", has_text=other.name)
    expect(row).to_contain_text("Reytingli")
    assert play.bounding_box() == place
    assert page.locator(CONTROLS).filter(visible=True).count() <= 18
    assert_accessible(page)

    row.click(position={"x": 20, "y": 20})  # on the portrait, far from the button
    expect(other.seat(1)).to_contain_text(member.name)
    other.action("start").click()
    other.expect_phase("bid")

    def is_offered():
        visitor.page.goto("/")
        return visitor.action("watch").count()

    wait_for(is_offered, "the match to reach the home page", pause=0.5)
    assert_accessible(visitor.page)
    visitor.action("watch").click()
    expect(visitor.seat(1)).to_contain_text(member.name)
    assert visitor.hand == []


def test_play_follows_the_choice_and_remembers_it(new_player):
    player = new_player()
    player.page.goto("/")
    player.choose(mode="kozmaca", stake=500)
    for _ in range(2):
        said = "Oyna Koz maça Klasik · 500 altın · Reytingli"
        expect(player.action("quick-play")).to_have_text(said, use_inner_text=True)
        expect(player.action("practice-kozmaca")).to_be_visible()
        player.action("quick-play").click()
        player.action("stand").click()


def test_the_bar_clears_the_home_indicator_and_the_page_and_opens_the_small_print(new_player):
    player = new_player(member=False)
    page, bar = player.page, player.page.locator(".site-places")
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": 34}})
    page.goto("/accounts/signup/")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    more, main = player.action("more").bounding_box(), page.locator("main").bounding_box()
    assert main["y"] + main["height"] <= more["y"] + 1
    assert more["y"] + more["height"] == pytest.approx(PHONE["height"] - 34, abs=1)

    page.set_viewport_size({"width": PHONE["width"], "height": 320})  # what a keyboard leaves
    page.evaluate("scrollTo(0, 0)")
    expect(bar).not_to_be_in_viewport()
    page.set_viewport_size(PHONE)

    expect(page.locator("footer")).to_be_hidden()
    player.action("more").click()
    assert_accessible(page)
    page.locator("footer").get_by_role("link", name="Gizlilik").click()
    expect(page).to_have_url("/privacy/")
