"""From two strangers at a table to two friends at another."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible


@pytest.fixture(scope="module")
def site(browser, start_site):
    return start_site(time_scale=20)  # No seat is freed while its member is on another page.


def test_players_become_friends_and_an_invitation_reaches_them_anywhere(new_player):
    one, other = new_player(), new_player()
    one.open_table()
    other.page.goto(one.path)
    other.action("subject").press("Enter")
    with other.page.expect_response("**/friend/"):
        other.action("add-friend").press("Enter")

    one.page.goto("/")
    expect(one.action("member-menu").locator(".unread")).to_contain_text("1")
    one.page.goto("/inbox/")
    assert_accessible(one.page)
    one.action("accept-friend").click()
    expect(one.page.locator("main")).to_contain_text(f"{other.name} artık arkadaşın.")

    # From the lobby, to a page without a socket
    one.page.goto("/friends/")
    other.page.goto("/")
    assert_accessible(other.page)
    other.action("invite").click()
    expect(one.page.locator("#alert")).to_contain_text(f"{other.name} seni masaya çağırıyor")
    assert_accessible(one.page)
    with one.page.expect_response("**/dismiss/"):
        one.action("dismiss-alert").press("Enter")

    # From a table to a table, whose page asks only when its socket says to
    one.action("return").click()
    one.action("invite-friends").press("Enter")
    other.action("add-bot").press("Enter")
    expect(other.action("clear-seat")).to_be_visible()  # So the socket is open.
    one.action("invite").press("Enter")
    expect(one.page.locator("#friend-cards")).to_contain_text("Davet edildi")
    assert_accessible(one.page)
    other.action("open-alert").press("Enter")
    expect(one.seat(1)).to_contain_text(other.name)
