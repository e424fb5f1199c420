"""People who wait at different tables find each other."""

from playwright.sync_api import expect

from tests.browser.inspection import inspect


def test_two_who_wait_for_different_games_tap_at_once_and_meet(new_player, unhurried):
    players = first, second = [new_player(site=unhurried) for _ in range(2)]
    for player, mode in zip(players, ("ihaleli-partners", "kozmaca"), strict=True):
        player.page.goto(player.visitor.post("/play/quick/", mode=mode, stake=500))
        expect(player.page.locator(".invite")).to_contain_text("gerçek oyuncuları bekliyor")
    expect(first.page.locator(".company")).to_contain_text(second.name)
    expect(second.page.locator(".company")).to_contain_text("500 altın")
    inspect(first.page)

    for player in players:
        player.action("go-over").evaluate("tap => addEventListener('tap', () => tap.click())")
    for player in players:
        player.page.evaluate("dispatchEvent(new Event('tap'))")
    for player in players:
        expect(player.page.locator(".chairs .sitter")).to_have_count(2)
    assert first.path == second.path
