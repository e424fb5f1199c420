import json
import re

import pytest
from playwright.sync_api import expect

from game.engine.records.referee import judge
from tests.browser.inspection import inspect
from tests.browser.line import Line
from tests.browser.player import LEGAL, PHONE, play_until, seat_together
from tests.support.servers import wait_for

# Looks at both in one step, since the clock may move between the two.
FOCUS = """(legal) => ({
    kept: document.activeElement !== document.body,
    onMove: document.activeElement.matches(legal),
    canMove: document.querySelector(legal) !== null,
})"""


@pytest.fixture(scope="module")
def site(brisk):
    return brisk


def play_by_keyboard(player):
    """To the end of the match, with no key but the arrow and Enter."""

    def step():
        focus = player.page.evaluate(FOCUS, LEGAL)
        assert focus["kept"]
        assert focus["onMove"] == focus["canMove"]
        if focus["onMove"]:
            player.page.keyboard.press("ArrowRight")
            if player.page.locator('[data-action="claim"]:focus').count():  # Every card is wanted.
                player.page.keyboard.press("ArrowRight")
            player.page.keyboard.press("Enter")
        return player.phase == "finished"

    player.page.keyboard.press("ArrowRight")
    wait_for(step, "the end of the match", timeout=240, pause=0.06)


@pytest.mark.parametrize(
    ("game", "name"),
    [("ihaleli", "Çağrı"), ("kozmaca", "Işıl")],
)
def test_a_newcomer_signs_up_and_plays_bots_by_keyboard(new_player, game, name):
    player = new_player(member=False)
    player.page.goto("/")
    player.page.get_by_role("link", name="Üye ol").first.click()
    player.sign_up(name)
    line = Line(player.page)
    player.practise(game)
    player.expect_phase("bid")
    assert len(player.hand) == 13

    play_by_keyboard(player)
    assert any("play " in text for text in line.sent)
    expect(player.page.locator(".result")).to_be_focused()
    expect(player.page.locator(".places")).to_contain_text(name)
    verdict = judge(player.download_record())
    assert (verdict.deals[0].fair, verdict.totals) == (True, player.sheet_totals())
    inspect(player.page)

    told = player.page.get_by_role("log").text_content()
    assert (
        len(set(re.findall(r": ((?:Maça|Kupa|Karo|Sinek) (?:\d0?|As|Papaz|Kız|Vale))", told))) == 52
    )
    assert len(re.findall(r"Eli [\w ]+ aldı\.", told)) == 13


def test_four_friends_follow_a_link_play_a_match_and_play_again(new_player):
    host, *friends = players = [new_player(), new_player(member=False), new_player(), new_player()]
    host.open_table(stake=100, mode="kozmaca", speed="calm")
    host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.action("copy").click()
    expect(host.page.locator("#toast")).to_have_text("Bağlantı kopyalandı.")
    assert host.page.evaluate("navigator.clipboard.readText()") == host.page.url

    expect(host.action("share")).to_be_visible()

    friends[0].page.goto(host.path)
    friends[0].action("signup").click()
    friends[0].sign_up("İpek")
    expect(friends[0].action("sit", 1)).to_be_visible()
    for position, friend in enumerate(friends, start=1):
        friend.sit_at(host, position)
    host.action("start").click()
    for position, player in enumerate(players):
        player.expect_phase("bid")
        expect(player.root).to_have_attribute("data-seat", str(position))
    assert len({card for player in players for card in player.hand}) == 52

    with host.visitor.connect(host.path) as tab:  # A page shows a deal's end only for a moment.
        tab.until_dealt()
        for deal, quitter in enumerate(friends[:2], start=1):  # Two more would show nothing new.
            play_until(players, lambda deal=deal: tab.view["step"].startswith(f"{deal}.play"))
            quitter.expect_phase("play")
            quitter.action("surrender").press("Enter")
            quitter.page.press('[data-move="surrender"]', "Enter")
    for player in players:
        player.expect_phase("finished")
    record = host.download_record()
    assert {player.sheet_totals() for player in players} == {judge(record).totals}
    for seat, player in enumerate(players):
        won = f"{judge(record).prizes[seat] - 100:+} altın".replace("-", "−").replace("+0", "0")
        expect(host.page.locator(f'.places [data-position="{seat}"] .gold')).to_have_text(won)
        [kept] = json.loads(player.page.evaluate("localStorage['batak.shuffles']"))
        assert kept["salt"] == record.salts[seat]
        assert kept["commitments"] == [deal.commitment for deal in record.deals]

    host.action("rematch").click()
    expect(friends[0].page.locator('.places [data-position="0"]')).to_contain_text("Hazır")
    for friend in friends:
        friend.action("rematch").click()
    for position, player in enumerate(players):
        player.expect_phase("bid")
        expect(player.root).to_have_attribute("data-seat", str(position))


def test_the_table_shows_the_auction_explains_refusals_and_survives_a_reload(new_player):
    players = [new_player(locale="en-GB") for _ in range(4)]
    seat_together(players)

    def to_move():
        play_until([], lambda: any(player.page.locator(LEGAL).count() for player in players))
        return next(player for player in players if player.page.locator(LEGAL).count())

    declarer = to_move()
    expect(declarer.page.locator(".own-row [role=timer]")).to_be_visible()
    inspect(declarer.page)
    declarer.page.locator('[data-move="bid 7"]').press("Enter")
    for _ in range(3):
        to_move().page.click('[data-move="pass"]')
    lines = players[0].page.locator(".centre .lines li")
    expect(lines).to_have_count(5)
    expect(lines.first).to_have_text(f"{declarer.name}: 7")
    expect(lines.last).to_have_text(f"{declarer.name} won the auction with 7.")

    told = declarer.page.get_by_role("log")
    expect(told).to_contain_text(f"{declarer.name}: 7")
    expect(told).to_contain_text(f"{declarer.name} won the auction with 7.")

    inspect(declarer.page)
    declarer.page.set_viewport_size({"width": 1440, "height": 900})
    own, opposite = (
        declarer.page.locator(f'.seat[data-place="{place}"]').bounding_box()
        for place in ("bottom", "top")
    )
    assert abs(own["x"] + own["width"] / 2 - opposite["x"] - opposite["width"] / 2) < 2

    declarer.page.set_viewport_size(PHONE)
    declarer.page.locator(".hand .card").first.press("Enter")
    declarer.page.evaluate("() => new Promise(requestAnimationFrame)")  # The toast has its place.
    toast, controls = (
        declarer.page.locator(part).bounding_box() for part in ("#toast", ".controls")
    )
    assert toast["y"] + toast["height"] <= controls["y"]

    trump = declarer.hand[0]
    declarer.page.click(f'[data-move="trump {trump[1]}"]')
    declarer.expect_phase("play")
    expect(players[0].page.locator(".corner.trump .suit")).to_have_attribute("data-suit", trump[1])
    declarer.page.locator(f'[data-move="play {trump}"][aria-disabled="true"]').press("Enter")
    expect(declarer.page.locator("#toast")).to_contain_text("until trumps are broken")

    declarer.page.locator(LEGAL).first.click()
    follower = to_move()
    hand = follower.hand
    follower.page.reload()
    follower.expect_phase("play")
    assert follower.hand == hand
    expect(follower.page.locator(".trick .card")).to_have_count(1)
    expect(declarer.page.locator(".hand .card")).to_have_count(12)
