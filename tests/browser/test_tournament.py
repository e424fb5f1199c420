import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.line import Line
from tests.support.client import Visitor

HAS_PREFETCHED = """() => [...document.querySelectorAll("[rel=prefetch]")].every(
    (link) => performance.getEntriesByName(link.href).length
)"""
FROM_CACHE = """() => Object.fromEntries(
    performance.getEntriesByType("resource").map((file) => [file.name, !file.transferSize])
)"""


def test_a_clubs_evening_takes_each_player_from_seat_to_seat(new_player, unhurried):
    host, member = (new_player(site=unhurried) for _ in range(2))
    guest = new_player(site=unhurried, member=False)
    everyone = (host, member, guest)

    host.page.goto("/clubs/new/")
    host.page.fill("[name=name]", "Moda Lokali")
    host.action("save-club").click()
    host.action("new-evening").click()
    host.page.check('[name="mode"][value="gommeli"]')
    host.page.check('[name="deals"][value="1"]')
    host.page.fill("[name=rounds]", "2")
    host.action("save-tournament").click()
    link = host.page.locator(".share-text").inner_text().split()[-1]
    for player in everyone:
        player.page.goto(link)
        player.action("join").click()
        expect(player.action("ask-withdraw")).to_be_visible()
    expect(host.page.locator(".arrivals li")).to_have_count(3)
    assert_accessible(host.page)

    member.page.goto("/")
    host.action("start").click()
    member.action("open-alert").press("Enter")
    for player in everyone:
        player.expect_phase("bid")
    expect(guest.action("open-alert")).to_have_count(0)

    unhurried.call("tests.support.tournaments.play_round_on_site")
    host.action("results").click()
    expect(host.page.locator("[data-next]")).to_contain_text(member.name)
    for player in (member, guest):
        player.expect_phase("finished")
    host.action("start").click()
    for player in everyone:  # two of them from the result at their last table
        player.expect_phase("bid")

    unhurried.call("tests.support.tournaments.play_round_on_site")
    host.action("results").click()
    expect(host.page.locator(".podium strong")).to_have_count(3)
    assert_accessible(host.page)
    host.action("again").click()
    expect(host.action("start")).to_be_visible()
    host.action("club").click()
    expect(host.page.locator("#season tbody tr")).to_have_count(3)
    expect(host.page.locator("#coming li a")).to_have_count(1)
    assert_accessible(host.page)


def test_a_player_in_a_crowd_is_taken_to_their_seat_with_no_request_but_its_page(
    new_player, unhurried
):
    player = new_player(site=unhurried)
    path, organiser, _ = unhurried.call("tests.bench.tournament.gather", 20, True)
    player.page.goto(path)
    with player.page.expect_websocket(lambda socket: socket.url.endswith("/inbox/socket/")):
        player.action("join").click()
    player.page.wait_for_function(HAS_PREFETCHED)

    Visitor(unhurried.url, "", organiser).post(f"{path}start/")

    player.expect_phase("bid")
    from_cache = player.page.evaluate(FROM_CACHE)
    assert any(url.endswith("/table/main.js") for url in from_cache)
    assert [url for url, kept in from_cache.items() if not kept and "/avatars/" not in url] == []


@pytest.mark.parametrize("missed", ["seated", "table"])
def test_either_frame_takes_a_player_from_their_last_table(new_player, unhurried, missed):
    """A sleeping phone misses the first. A page that heeds it need not ask for its seat."""
    player = new_player(site=unhurried)
    path, organiser, _ = unhurried.call("tests.bench.tournament.gather", 7, True)
    organiser = Visitor(unhurried.url, "", organiser)
    player.visitor.post(f"{path}join/")
    organiser.post(f"{path}start/")
    line = Line(player.page)
    player.page.goto(f"{path}table/")
    unhurried.call("tests.support.tournaments.play_round_on_site")
    player.expect_phase("finished")
    line.loses = f'{{"type":"{missed}"'

    organiser.post(f"{path}start/")

    player.expect_phase("bid")


def test_a_player_in_a_crowd_sees_another_tournaments_call(new_player, unhurried):
    player = new_player(site=unhurried)
    other, organiser, _ = unhurried.call("tests.bench.tournament.gather", 4, True)
    crowded, _, _ = unhurried.call("tests.bench.tournament.gather", 20, True)
    player.visitor.post(f"{other}join/")
    player.visitor.post(f"{crowded}join/")
    with player.page.expect_websocket(lambda socket: socket.url.endswith("/inbox/socket/")):
        player.page.goto(crowded)

    Visitor(unhurried.url, "", organiser).post(f"{other}start/")

    expect(player.action("open-alert")).to_be_visible()
    assert player.path == crowded


def test_a_player_hears_at_their_table_of_the_organisers_deeds(new_player, unhurried):
    host, removed, staying = (new_player(site=unhurried) for _ in range(3))
    host.page.goto("/tournaments/new/")
    host.page.fill("[name=name]", "Cuma")
    host.action("save-tournament").click()
    expect(host.action("join")).to_be_visible()
    path = host.path
    removed.visitor.post(f"{path}join/")
    removed.page.goto(path)
    removed.action("ask-withdraw").click()
    for player in (host, staying):
        player.visitor.post(f"{path}join/")
    expect(removed.page.locator(".arrivals li")).to_have_count(3)
    expect(removed.action("withdraw")).to_be_visible()  # The refresh has not closed the question.

    host.page.goto(f"{path}players/")
    host.visitor.post(f"{path}start/")
    staying.page.goto(f"{path}table/")
    for player in (removed, staying):
        expect(player.page.locator("[data-phase]")).to_be_visible()
    host.page.reload()
    row = host.page.locator(".asks", has_text=removed.name)
    row.locator("summary").click()
    assert_accessible(host.page)
    row.locator('[data-action="remove-now"]').click()
    expect(removed.page.locator("#evening")).to_contain_text("Turnuvadan çıkarıldın")

    host.visitor.post(f"{path}end/")
    expect(staying.action("open-alert")).to_have_text("Puan durumu")
