from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.player import play_until
from tests.support.matches import stored_on


def test_a_visitor_takes_up_a_challenge_and_both_see_the_results(new_player, site):
    owner, visitor = new_player(), new_player(member=False)
    owner.page.goto(stored_on(site, [owner.visitor], length=1, kind="practice", mode="kozmaca"))
    owner.action("challenge").click()
    link = owner.page.locator(".share-text").inner_text().split()[-1]

    visitor.page.goto(link)
    assert_accessible(visitor.page)
    visitor.action("take-up").click()
    play_until([visitor], lambda: visitor.phase == "finished")
    expect(visitor.action("results")).to_be_visible()
    expect(visitor.page.locator('[data-outcome="mismatch"]')).to_have_count(0)
    visitor.action("results").click()
    owner.page.reload()
    for player in (visitor, owner):
        expect(player.page.locator("#side-by-side thead")).to_contain_text("Misafir")
    assert_accessible(owner.page)
