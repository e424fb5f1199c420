"""From the lobby or a link to a seat."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect
from tests.browser.player import play_until, seat_together


@pytest.fixture(scope="module")
def site(brisk):
    return brisk


def row_of(watcher, player):
    return watcher.page.locator(f'[data-table="{player.path.split("/")[2]}"]')


def test_quick_play_deals_by_itself_and_later_players_take_the_bots_seats(new_player):
    first, second, watcher = (new_player() for _ in range(3))
    for player in (first, second):
        player.page.goto("/")
    watcher.page.goto("/tables/all/")
    assert_accessible(watcher.page)
    first.quick_play("kozmaca-partners")
    first.expect_phase("bid")

    second.practise("gommeli")
    second.expect_phase("bid")
    second.page.goto("/")
    second.quick_play("kozmaca-partners")
    expect(second.page.locator(".hand .card").first).to_be_visible()
    expect(first.seat(1)).to_contain_text(second.name)

    expect(row_of(watcher, first)).to_contain_text(second.name)
    row_of(watcher, first).locator('[data-action="watch"]').click()
    expect(watcher.seat(2)).to_contain_text("1. takım")
    assert (watcher.root.get_attribute("data-seat"), watcher.hand) == ("", [])
    inspect(watcher.page)
    watcher.action("sit").click()
    expect(watcher.page.locator(".hand .card").first).to_be_visible()
    expect(first.seat(2)).to_contain_text(watcher.name)


def test_the_list_holds_still_and_a_host_goes_over_to_another(new_player):
    first, second, third = (new_player() for _ in range(3))
    watcher = new_player(viewport={"width": 1280, "height": 800})
    watcher.page.goto("/tables/all/?mode=kozmaca")
    first.open_table(kind="public", mode="kozmaca", length=9)
    expect(row_of(watcher, first)).to_be_visible()
    second.open_table(kind="public", mode="kozmaca", overtrick_limit=2, lowest_bid=1)
    expect(second.page.locator(".invite")).to_contain_text("Yan batar 2")
    inspect(second.page)
    row = row_of(watcher, second)
    expect(row).to_contain_text("Yan batar 2")
    place, gone = row.bounding_box(), row_of(watcher, first)
    first.action("stand").click()
    expect(gone).to_have_count(0)
    assert row.bounding_box() == place

    third.open_table(kind="public", mode="kozmaca", overtrick_limit=2, lowest_bid=1)
    third.page.locator(".company", has_text=second.name).get_by_role("button").click()
    expect(third.seat(0)).to_contain_text(second.name)
    assert third.path == second.path
    expect(row).to_contain_text(third.name)
    assert row.bounding_box() == place


def test_one_who_practises_is_offered_and_called_to_the_table_for_gold(new_player):
    players = [new_player() for _ in range(3)]
    for count, player in enumerate(players):
        player.page.goto("/")
        if count == 1:
            player.page.locator('[data-table="gommeli-500"] [data-action="join"]').click()
        else:
            player.quick_play("gommeli", 500)
        if not count:
            player.action("solo").click()
            player.expect_phase("bid")
    players[0].action("sit-for-gold").click()
    expect(players[1].seat(2)).to_contain_text(players[0].name)
    players[1].expect_phase("bid")


def test_a_late_friend_taps_once_and_plays_the_next_match_with_new_partners(new_player):
    host, friend = new_player(), new_player(member=False)
    seat_together([host], mode="kozmaca-partners", speed="calm")
    friend.page.goto(host.path)
    assert_accessible(friend.page)
    friend.action("join").click()
    expect(friend.action("stop-waiting")).to_be_visible()

    def surrendered_every_deal():
        if host.phase == "play":
            host.action("surrender").click()
            host.page.click('[data-move="surrender"]')
            expect(host.root).not_to_have_attribute("data-phase", "play")
        return host.phase == "finished"

    play_until([host], surrendered_every_deal)
    expect(host.page.locator(".result")).to_contain_text("Masaya yeni oturan: Misafir")
    inspect(host.page)
    host.open_menu()
    host.action("new-partners").click()
    expect(friend.page.locator(".hand .card").first).to_be_visible()
    # The friend had sat down opposite the host, and is now an opponent.
    expect(host.seat(1).or_(host.seat(3)).filter(has_text="Misafir")).to_be_visible()
