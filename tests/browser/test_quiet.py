"""A page on which nothing happens asks for nothing, and still hears when something does."""

import pytest
from playwright.sync_api import expect

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def site(unhurried):
    return unhurried


def test_idle_pages_have_one_socket_and_make_no_request(new_player):
    player, asked, sockets = new_player(), [], []
    page, visitor = player.page, player.visitor
    tournament = visitor.post("/tournaments/new/", name="Cuma", mode="ihaleli", rounds=1, deals=1)
    page.clock.install()
    page.on("request", lambda each: each.resource_type == "fetch" and asked.append(each.url))
    page.on("websocket", lambda socket: sockets.append(socket))
    paths = ["/", "/tables/all/", "/leaderboard/", tournament, visitor.open_table(kind="public")]
    for path in paths:
        with page.expect_websocket() as opening:
            page.goto(path)
        page.clock.run_for(6000)
        assert sockets == [opening.value], path
        sockets.clear()
    assert asked == []
    visitor.post(f"{tournament}end/")
    player.action("stand").click()


def test_a_lobby_catches_up_after_a_locked_phone_without_a_request(new_player):
    player, other, asked = new_player(), new_player(), []
    page = player.page
    with page.expect_websocket() as opening:
        page.goto("/")
    page.on("request", lambda each: each.resource_type == "fetch" and asked.append(each.url))
    with opening.value.expect_event("close"):
        page.evaluate(SET_HIDDEN, True)
    other.open_table(kind="public", mode="gommeli")

    page.evaluate(SET_HIDDEN, False)

    expect(page.locator("#listing")).to_contain_text(other.name)
    expect(page.locator("#offline")).to_be_hidden()
    assert asked == []
