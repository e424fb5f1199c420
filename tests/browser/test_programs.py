"""From the settings to a seat, as a bot's owner gets there."""

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect


def test_a_member_makes_a_bot_account_and_invites_it(new_player, unhurried):
    owner = new_player(site=unhurried)
    page = owner.page
    page.goto("/settings/")
    owner.action("bots").click()
    page.fill("[name=name]", "Çaylak")
    owner.action("create-bot").click()
    expect(page.locator("[data-token]")).to_contain_text("batak_")
    assert_accessible(page)
    page.goto("/settings/bots/")
    assert_accessible(page)

    owner.open_table(mode="ihaleli-partners")
    inspect(page)
    page.click("a[data-action=invite-bot]")
    page.fill("input[name=name]", "caylak")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(owner.seat(1)).to_contain_text("Bot-Çaylak")
