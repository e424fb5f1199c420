"""A friend's link brings a newcomer, and the site's own evening seats the two."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.support.timing import patient


@pytest.fixture(scope="module")
def site(browser, start_site):
    return start_site(time_scale=0.1, BATAK_EVENING_TOURNAMENT="on", **patient())


def test_a_newcomer_comes_by_a_link_and_the_evening_starts_by_itself(new_player, site):
    site.call("tests.support.tournaments.hold_evening_in", 3 * 3600)
    member, newcomer = new_player(), new_player(member=False)
    member.page.goto("/friends/")
    newcomer.page.goto(member.page.locator(".share-text").inner_text().split()[-1])
    newcomer.action("sign-up").click()
    newcomer.sign_up("Deniz")
    newcomer.action("to-lobby").click()
    expect(newcomer.page.locator("#friend-cards")).to_contain_text(member.name)

    member.page.goto("/")
    expect(member.page.locator(".evening-card [role=timer]")).to_have_text(re.compile(r"^[23]:"))
    assert_accessible(member.page)
    for player in (member, newcomer):
        player.action("join-evening").click()
        expect(player.action("ask-withdraw")).to_be_visible()
    site.call("tests.support.tournaments.hold_evening_in", 0)
    for player in (member, newcomer):
        player.expect_phase("bid")
