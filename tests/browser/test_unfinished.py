from playwright.sync_api import expect

from game.tables.models import MOST_UNFINISHED
from tests.browser.accessibility import assert_accessible


def test_a_solo_match_is_taken_up_from_the_lobby_and_one_too_many_is_asked_about(
    new_player, unhurried
):
    player = new_player(site=unhurried)
    player.page.goto("/")
    player.practise("kozmaca")
    player.expect_phase("bid")
    expect(player.page.locator(".hand .card")).to_have_count(13)
    path, hand = player.path, player.hand
    for length in (1, 3, 5, 7):
        player.visitor.post("/play/practice/", mode="ihaleli", length=length)
    expect(player.action("take-up")).to_be_visible()  # Its own page says that it is put down.

    player.page.goto("/")
    expect(player.page.locator("#unfinished button")).to_have_count(MOST_UNFINISHED)
    assert_accessible(player.page)
    player.practise("gommeli")
    player.action("cancel").click()
    player.page.locator(f'#unfinished [action="{path}join/"] button').click()
    expect(player.page.locator(".hand .card")).to_have_count(13)
    assert (player.path, player.hand) == (path, hand)
