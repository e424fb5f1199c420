"""The daily match on a phone: from the lobby, put down, taken up again, and to its result."""

import time

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.daily.models import end_of, today
from ledger.templatetags.numbers import signed
from tests.browser.accessibility import assert_accessible
from tests.browser.player import Player
from tests.support.timing import LONG, SHORT_PAUSES, patient

PLAY_THROUGH = "tests.support.daily.played_on_site"
SECONDS_NEEDED = 180


@pytest.fixture(scope="module")
def site(browser, start_site):
    """A real site's clock cannot be stopped, so a midnight that is near must pass first."""
    if (seconds_left := (end_of(today()) - timezone.now()).total_seconds()) < SECONDS_NEEDED:
        time.sleep(seconds_left)
    return start_site(time_scale=1, **patient(**SHORT_PAUSES | {"deal_pause": LONG}))


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def make(player, moves):
    for move in moves:
        player.page.press(f'[data-move="{move}"][aria-disabled="false"]', "Enter")


def test_the_same_moves_as_a_friends_bring_the_same_points_over_a_break(new_player, site):
    player = new_player()
    page, friend = player.page, site.visitor()
    line = site.call(PLAY_THROUGH, friend.name, player.name)

    page.goto("/")
    for way_in in ("todays-match", "quick-play", "practice-ihaleli"):
        expect(player.action(way_in)).to_be_in_viewport(ratio=1)
    player.action("daily").click()
    check(page)
    player.action("daily-ihaleli").click()
    make(player, line["moves"][:1])
    expect(page.locator(f'[data-move="{line["moves"][1]}"][aria-disabled="false"]')).to_be_visible()

    other_tab = Player(page.context.new_page(), player.name)
    other_tab.page.goto("/")
    other_tab.practise("kozmaca")
    other_tab.expect_phase("bid")
    other_tab.page.close()
    player.action("go-on").click()
    player.action("daily-ihaleli").click()
    make(player, line["moves"][1:])

    spread, points = page.locator(".result .spread"), signed(line["points"][0])
    expect(spread).to_contain_text(f"Sen {points} Usta {points}")
    expect(spread).to_be_in_viewport(ratio=1)
    check(page)

    site.call(PLAY_THROUGH, player.name)
    player.action("results").click()
    expect(page.locator('[data-own-rank="1"]')).to_contain_text(signed(sum(line["points"])))
    expect(page.locator("#friends")).to_contain_text(friend.name)
    expect(page.locator(".share-text")).to_contain_text("🟨" * 5)
    check(page)
    player.action("lines").click()
    expect(page.locator(".two-lines")).to_be_visible()
    check(page)
