from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.player import play_until


def test_a_visitor_plays_at_one_tap_and_signs_up_without_losing_the_table(new_player, brisk):
    player = new_player(site=brisk, member=False)
    player.page.goto("/")
    player.action("practice-ihaleli").click()
    play_until([player], lambda: player.phase == "finished")
    table = player.path
    places = player.page.locator(".result .places")
    expect(places).to_contain_text("Misafir")
    expect(player.action("signup")).to_be_in_viewport(ratio=1)
    inspect(player.page)

    player.action("signup").click()
    player.sign_up("Defne")
    player.page.wait_for_url(f"**{table}")
    expect(places).to_contain_text("Defne")
    player.page.goto("/players/Defne/")
    expect(player.page.locator('a[href^="/matches/"]')).to_have_count(1)
