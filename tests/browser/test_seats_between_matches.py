"""Nobody loses a seat, or keeps unwanted company, without a word."""

import pytest
from playwright.sync_api import expect

from game.engine import games
from tests.browser.inspection import inspect
from tests.browser.player import play_until
from tests.browser.scenes import Theatre, after, dealt, in_phase

# The lines on which the digits of each heading lie.
LINES_OF_NUMBERS = """headings => headings.map((heading) => {
    const text = heading.lastChild, range = new Range();
    range.setStart(text, text.data.search(/\\d/));
    range.setEnd(text, text.length);
    return range.getClientRects().length;
})"""


@pytest.fixture(scope="module")
def site(brisk):
    return brisk


def block(player, position):
    player.seat(position).locator('[data-action="subject"]').click()
    player.page.click('[data-action="block"][data-key="block"]')


def surrender_every_deal(players):
    def is_over():
        if players[0].phase == "play":
            players[0].action("surrender").click()
            players[0].page.click('[data-move="surrender"]')
            expect(players[0].root).not_to_have_attribute("data-phase", "play")
        return players[0].phase == "finished"

    play_until(players, is_over)


def test_one_who_blocks_is_told_that_the_other_stays_and_a_host_may_remove_them(new_player):
    host, other = new_player(), new_player()
    host.open_table(mode="kozmaca-partners", speed="calm")
    other.sit_at(host, 1)
    block(other, 0)
    expect(other.page.locator(".invite")).to_contain_text(f"{host.name} hâlâ bu masada")
    inspect(other.page)

    host.action("start").click()
    host.expect_phase("bid")
    block(host, 1)
    expect(host.page.locator("#toast")).to_contain_text("bu maçta oynamayı sürdürüyor")
    surrender_every_deal([host, other])
    expect(host.page.locator(".result")).to_contain_text(f"{other.name} hâlâ bu masada")
    host.open_menu()
    expect(host.action("new-partners")).to_have_text("Eş olun")
    host.page.keyboard.press("Escape")
    inspect(host.page)
    host.action("remove-member").click()
    host.action("clear-seat").click()
    expect(other.page.locator(".result")).to_contain_text("Masa sahibi seni")


def test_a_host_is_asked_before_starting_without_a_friend_who_keeps_their_place(new_player):
    host, friend = new_player(), new_player(member=False)
    host.open_table()
    for position in (1, 2, 3):
        host.action("add-bot", position).click()
    expect(host.page.locator(".vacant")).to_have_count(0)
    friend.page.goto(host.path)
    friend.action("join").click()
    expect(friend.page.locator("#seat-offers")).to_contain_text("yer açılınca")
    inspect(friend.page)

    expect(host.page.locator(".invite")).to_contain_text("Yer bekleyen")
    host.action("start").click()
    expect(host.page.locator("dialog[open]")).to_contain_text("olmadan başlansın mı?")
    inspect(host.page)
    host.action("start-anyway").click()
    expect(friend.page.locator("#seat-offers")).to_contain_text("bu maç bitince")


def test_a_guest_at_a_table_for_gold_signs_up_and_sits_down(new_player):
    host, guest = new_player(), new_player(member=False)
    host.open_table(stake=100)
    guest.page.goto("/")
    guest.action("practice-ihaleli").click()
    guest.expect_phase("bid")
    guest.page.goto(host.path)
    expect(guest.action("signup")).to_be_visible()
    expect(guest.action("sit")).to_have_count(0)
    inspect(guest.page)
    guest.action("signup").click()
    guest.sign_up("Nergis")
    guest.action("sit", 1).click()
    expect(host.seat(1)).to_contain_text("Nergis")


def test_the_others_see_that_a_guest_is_signing_up(new_player):
    host, guest = new_player(), new_player(member=False)
    host.open_table()
    guest.page.goto(host.path)
    guest.action("join").click()
    guest.expect_phase("waiting")
    guest.page.goto(f"/accounts/signup/?next={host.path}")
    expect(host.seat(1)).to_contain_text("Üye oluyor")
    inspect(host.page)
    guest.sign_up("Yaprak")
    expect(host.seat(1)).to_contain_text("Yaprak")
    expect(host.seat(1)).not_to_contain_text("Üye oluyor")


def test_a_result_keeps_guests_numbers_whole_and_names_each_surrenders_deal(new_player):
    theatre = Theatre(new_player(viewport={"width": 390, "height": 664}))
    outcome = theatre.page.locator(".outcome")
    for stake, lines in ((0, ["3. dağıtım"]), (100, ["1. dağıtım", "2. dağıtım", "3. dağıtım"])):
        state = dealt(games.KozMaca(), stake=stake)
        for seat in range(3):
            state = after(in_phase(state, "play"), "surrender", seat)
        room, match = theatre.frames(state, 3)
        room["table"]["stake"] = stake
        room["table"]["match"]["names"] = [f"Misafir{n}" for n in (4821, 90817, 663400, 1234)]
        theatre.receive(room, match)
        expect(outcome.locator("p", has_text="teslim oldu.")).to_contain_text(lines)
        expect(outcome.locator("p", has_text="teslim oldu.")).to_have_count(len(lines))
    theatre.player.action("notes").click()
    headings = theatre.page.locator(".notes .sheet .heading")
    assert headings.evaluate_all(LINES_OF_NUMBERS) == [1, 1, 1, 1]
    inspect(theatre.page)
