"""A solo table's help: moves taken back, and the coach left on."""

from msgspec.structs import replace
from playwright.sync_api import expect

from game.engine import games
from game.engine.live.commands import TakeBack
from game.engine.live.practice import Practice
from game.engine.live.transitions import apply
from tests.browser.inspection import inspect
from tests.browser.player import LEGAL
from tests.browser.scenes import Theatre, after, dealt, in_phase


def test_moves_are_taken_back_and_the_result_says_so_and_the_shuffle_is_fair(new_player):
    player = new_player(locale="en-GB")
    page = player.page
    page.goto("/")
    player.practise("kozmaca")
    player.expect_phase("bid")
    hand, undo = player.hand, player.action("undo")
    expect(undo).to_be_disabled()
    page.locator('[data-move="bid 3"]').press("Enter")
    player.expect_phase("play")
    page.locator(f".hand {LEGAL}").first.press("Enter")
    expect(page.locator(".hand .card")).to_have_count(12)

    expect(undo).to_be_enabled()  # The card leaves the hand before the server has answered.
    undo.press("Enter")
    expect(page.locator("#confirm")).to_contain_text("This match will not count")
    inspect(page)
    player.action("accept-help").press("Enter")
    expect(page.locator(".hand .card")).to_have_count(13)
    page.reload()
    expect(undo).to_be_enabled()
    undo.press("Enter")  # It does not ask twice.
    player.expect_phase("bid")
    assert player.hand == hand

    page.locator('[data-move="bid 4"]').press("Enter")
    player.expect_phase("play")
    for action in ("menu", "surrender"):
        player.action(action).press("Enter")
    page.locator('[data-move="surrender"]').press("Enter")
    expect(page.locator("[data-helped]")).to_contain_text("counts for nothing")
    moves = player.download_record().deals[0].moves
    assert [move for seat, move in moves if seat == 0] == ["bid 4", "surrender"]
    expect(page.locator("[data-outcome]").first).to_have_attribute("data-outcome", "fair")


def test_the_coach_asks_on_each_turn_and_a_burial_taken_back_is_not_sent_again(new_player):
    theatre = Theatre(player := new_player(locale="en-GB"))
    burying = replace(in_phase(dealt(games.MODES["gommeli"]), "bury"), practice=Practice())
    [seat] = burying.to_move
    theatre.show(burying, seat)
    for action in ("menu", "coach", "accept-help"):
        player.action(action).press("Enter")
    assert theatre.sent() == [{"type": "hint", "step": burying.step}]

    for card in theatre.page.locator(".hand .card").all()[:4]:
        card.press("Enter")
    theatre.page.locator('[data-move="bury"]').press("Enter")
    [first] = (sent["move"] for sent in theatre.sent() if sent["type"] == "move")
    begun = after(burying, first)
    theatre.go_on(begun, seat)
    theatre.sent()
    undone = apply(begun, TakeBack(seat, begun.step), 0).state
    theatre.go_on(undone, seat)
    assert theatre.sent() == [{"type": "hint", "step": undone.step}]
