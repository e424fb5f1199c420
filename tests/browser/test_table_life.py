import re

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.line import Line
from tests.browser.player import LEGAL, play_until, seat_together
from tests.support.timing import LONG, SHORT_PAUSES, patient


@pytest.fixture(scope="module")
def site(browser, start_site):
    """A deal's result stays."""
    return start_site(time_scale=1, **patient(deal_pause=LONG))


def test_the_host_arranges_the_seats_and_hands_the_table_on(new_player):
    host, unwanted, heir = (new_player() for _ in range(3))
    host.open_table()
    unwanted.sit_at(host, 1)
    heir.sit_at(host, 2)
    host.action("add-bot", 3).click()
    expect(host.seat(3)).to_contain_text("Bot")
    inspect(host.page)
    host.action("swap-seats", 3).click()
    expect(heir.seat(3)).to_contain_text(host.name)
    host.action("swap-seats", 0).click()
    expect(heir.seat(0)).to_contain_text(host.name)
    host.action("remove-member", 1).click()
    expect(host.page.locator("#confirm")).to_contain_text(unwanted.name)
    host.action("clear-seat", 1).press("Enter")
    expect(unwanted.page.locator(".invite")).to_contain_text("seni bu masadan çıkardı")

    host.page.goto("/")
    host.action("return").click()
    host.action("stand").click()
    expect(host.action("new-table")).to_be_visible()
    expect(heir.seat(2)).to_contain_text("Masa sahibi")
    heir.action("clear-seat", 3).click()
    expect(heir.action("add-bot", 3)).to_be_visible()


def test_surrendering_and_leaving_show_their_cost_first(new_player):
    stayer, leaver = players = [new_player() for _ in range(2)]
    seat_together(players, mode="kozmaca", speed="calm")
    stayer.page.click('[data-move="bid 5"]')
    inspect(leaver.page)
    leaver.page.click('[data-move="bid 4"]')
    stayer.expect_phase("play")

    stayer.action("surrender").click()
    own = stayer.page.locator("#confirm li").first
    expect(own.locator("> *")).to_have_text([stayer.name, "Teslim oldu", "Batar −50"])
    inspect(stayer.page)
    stayer.action("cancel").click()
    expect(stayer.page.locator("#confirm")).to_be_hidden()
    expect(stayer.action("menu")).to_be_focused()
    stayer.action("surrender").click()
    stayer.page.click('[data-move="surrender"]')
    expect(leaver.page.locator(".result")).to_contain_text(f"{stayer.name} teslim oldu.")
    assert leaver.sheet_totals()[:2] == (-50, -40)
    inspect(stayer.page)

    leaver.action("leave").click()
    expect(leaver.page.locator("#confirm")).to_contain_text("hükmen kaybeder")
    leaver.page.click('[data-move="leave"]')
    expect(leaver.action("new-table")).to_be_visible()
    expect(leaver.action("return")).to_have_count(0)
    expect(stayer.seat(1)).to_contain_text("Ayrıldı")


def test_an_away_player_taps_im_back(new_player):
    player = new_player()
    player.open_table(mode="kozmaca", speed="fast")
    player.action("start").click()
    expect(player.seat(0)).to_contain_text("Uzakta")
    player.action("back").click()
    expect(player.seat(0)).not_to_contain_text("Uzakta")


def test_a_double_tap_does_one_thing(new_player):
    player = new_player()
    player.open_table()
    player.double_tap(player.action("add-bot", 2), until=player.action("clear-seat", 2))
    player.action("add-bot", 1).click()
    expect(player.seat(1)).to_contain_text("Bot Helva")
    expect(player.seat(2)).to_contain_text("Bot Ayran")


def test_a_solo_match_gives_way_to_a_friends_table(new_player):
    host, guest = (new_player() for _ in range(2))
    host.open_table()
    solo = guest.page.context.new_page()
    solo.goto("/")
    solo.click('[data-action="practice-ihaleli"]')
    expect(solo.locator(".hand .card")).to_have_count(13)

    guest.sit_at(host, 1)
    expect(guest.action("return")).to_have_count(0)
    expect(solo.locator(".result h2")).to_have_text("Maçın seni bekliyor.")
    expect(solo.locator(".hand .card")).to_have_count(0)

    guest.action("stand").click()
    expect(guest.page).to_have_url("/")
    solo.click('[data-action="take-up"]')
    expect(solo.locator(".hand .card")).to_have_count(13)


def test_a_silent_phone_is_counted_down_taken_over_and_reconnects_by_itself(new_player, start_site):
    site = start_site(time_scale=1, **patient(takeover=20_000, **SHORT_PAUSES))
    other, phone = players = [new_player(site=site), new_player(site=site)]
    line = Line(phone.page)
    seat_together(players)

    line.dead = True
    expect(other.seat(1)).to_contain_text(re.compile(r"Koptu: \d+ sn"))
    expect(phone.page.locator(".offline")).to_be_visible()
    expect(other.seat(1)).to_contain_text("Bot oynuyor")

    line.dead = False
    expect(phone.page.locator(".offline")).to_be_hidden()
    play_until([other], lambda: phone.page.locator(LEGAL).count())
    expect(other.seat(1)).not_to_contain_text("Bot oynuyor")


def test_a_move_made_on_a_dead_line_is_sent_again(new_player):
    phone = new_player()
    line = Line(phone.page)
    seat_together([phone])
    expect(phone.page.locator('[data-move="pass"]')).to_be_visible()
    line.dead = True
    phone.page.locator(LEGAL).last.click()
    expect(phone.page.locator(".offline")).to_be_visible()
    line.dead = False
    expect(phone.page.locator(".centre .lines")).to_contain_text(f"{phone.name}: 13")
