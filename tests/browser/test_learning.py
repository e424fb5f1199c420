"""The replay, the review and the hint."""

import json
import re

import pytest
from playwright.sync_api import expect

from game.engine.records.positions import positions
from game.engine.records.validation import validate
from tests.browser.accessibility import assert_accessible
from tests.browser.inspection import inspect
from tests.browser.scenes import NAMES, at_every_size
from tests.support.matches import INCIDENTS, stored_on
from tests.support.servers import wait_for

# Steps through the whole match, and notes what the table shows at each position.
WALK = """() => {
    const all = (selector, read, root = document) => [...root.querySelectorAll(selector)].map(read);
    const key = (card) => card.dataset.key;
    const seen = [];
    for (;;) {
        seen.push({
            hands: Object.fromEntries(
                all(".open-hand", (hand) => [key(hand), all(".card", key, hand).sort()])),
            pile: all(".pile .card", key),
            trick: all(".trick .card", key),
            to_move: all(".seat.to-move", (seat) => Number(seat.dataset.position)).sort(),
            totals: all(".sheet tfoot td", (cell) => Number(cell.textContent.replace("−", "-"))),
            points: all(".sheet td strong", (cell) => Number(cell.textContent.replace("−", "-"))),
        });
        const next = document.querySelector('[data-action="next-move"]');
        if (next.ariaDisabled === "true") return seen;
        next.click();
    }
}"""
LABELS = "cards => cards.map((card) => card.ariaLabel.split(',')[0])"


@pytest.fixture(scope="module")
def site(unhurried):
    return unhurried


@pytest.fixture(scope="module")
def path(site):
    """Koz maça in pairs, with a timeout, a surrender and a member who leaves."""
    visitors = [site.visitor(), site.visitor()]
    return stored_on(site, visitors, incidents=INCIDENTS, mode="kozmaca-partners")


@pytest.fixture
def page(new_player):
    return new_player(member=False, locale="en-GB", has_touch=True).page


def expect_at(page, deal, move, seat=0):
    position = f"#deal={deal}&move={move}&seat={seat}"
    expect(page.locator("#table")).to_have_attribute("data-position", position)


def as_shown(match, last_move):
    deal = match.deal
    trick = deal.trick or (deal.last_trick if last_move.startswith("play") else ())
    sides, shared = deal.game.sides, deal.game.pair_points_shared
    return {
        "hands": {str(seat): sorted(hand) for seat, hand in enumerate(deal.hands)},
        "pile": list(deal.buried if deal.buried and deal.kitty_taken else deal.kitty),
        "trick": [card for _, card in trick],
        "to_move": list(deal.to_move),
        "totals": [match.totals[side[0]] for side in sides],
        "points": [
            sum(row.points[seat] for seat in (side[:1] if shared else side))
            for row in match.sheet
            for side in sides
        ],
    }


@pytest.mark.parametrize("mode", ["kozmaca-partners", "ihaleli-partners", "gommeli"])
def test_every_position_is_what_the_referee_makes_of_the_record_and_fits(page, path, site, mode):
    if mode != "kozmaca-partners":
        path = stored_on(site, [site.visitor()], length=1, mode=mode)
    page.goto(path)
    record = validate(json.loads(page.request.get(f"{path}record/").text()))
    page.click('[data-action="replay"]')
    expect_at(page, 1, 0)
    assert page.evaluate(WALK) == [
        as_shown(match, move)
        for deal, stages in zip(record.deals, positions(record), strict=True)
        for match, (_, move) in zip(stages, [(None, ""), *deal.moves], strict=True)
    ]

    # With the longest names: the fullest hands, and then the first trick with its caption.
    page.route("**/replay/", with_long_names)
    page.reload()
    moves = [move.split()[0] for _, move in record.deals[0].moves]
    first_card = moves.index("play")
    for move in (first_card - moves.count("bury"), first_card + record.terms.game.seats):
        page.evaluate(f"location.hash = 'deal=1&move={move}&seat=0'")
        expect_at(page, 1, move)
        assert at_every_size(page) == []


def with_long_names(route):
    response = route.fetch()
    names = f'"names": {json.dumps(NAMES)}'
    route.fulfill(
        response=response, body=re.sub(r'"names": \[.*?\]', lambda _: names, response.text())
    )


def test_keys_buttons_and_swipes_step_by_move_trick_and_deal(page, path):
    page.goto(f"{path}replay/")
    expect_at(page, 1, 0)
    for key, deal, move in [
        ("ArrowLeft", 1, 0),
        ("ArrowRight", 1, 1),
        ("ArrowDown", 1, 4),
        ("ArrowDown", 1, 8),
        ("PageDown", 2, 0),
        ("ArrowLeft", 1, 56),
        ("ArrowUp", 1, 52),
        ("End", 3, 57),
        ("PageUp", 3, 0),
        ("ArrowUp", 2, 11),
        ("Home", 1, 0),
    ]:
        page.keyboard.press(key)
        expect_at(page, deal, move)
    page.tap('[data-action="next-trick"]')
    expect_at(page, 1, 4)

    finger = page.context.new_cdp_session(page)
    for across, down, move in [(-90, 5, 5), (5, -90, 8), (10, 10, 8), (90, 0, 7), (0, 90, 4)]:
        start, end = {"x": 180, "y": 300}, {"x": 180 + across, "y": 300 + down}
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect_at(page, 1, move)


def test_a_link_names_a_position_and_a_damaged_one_leads_to_the_nearest(page, path):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{path}replay/#deal=2&move=999&seat=x")
    expect_at(page, 2, 11)
    expect(page.locator("#prompt")).to_contain_text("surrendered.")
    page.keyboard.press("ArrowLeft")
    page.click('[data-action="turn"]')
    page.click('[data-action="link"]')
    expect(page.locator("#toast")).to_have_text("The link is copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto(f"{path}replay/#deal=-1")
    expect_at(page, 1, 0, seat=1)
    page.goto("about:blank")
    page.goto(link)
    expect_at(page, 2, 10, seat=1)


def test_automatic_and_bot_moves_are_marked_and_it_all_fits_every_screen(page, path):
    page.goto(f"{path}replay/")
    expect(page.locator(".open-hand .card")).to_have_count(52)
    inspect(page)
    [deal, *_] = json.loads(page.text_content("#replay"))["deals"]
    sources = [position["after"]["source"] for position in deal["positions"][1:]]
    for source, label in ("bot", "Bot's move"), ("clock", "Automatic"):
        page.goto(f"{path}replay/#deal=1&move={sources.index(source) + 1}")
        expect(page.locator("#prompt .tag")).to_have_text(label)
    page.goto(f"{path}replay/#deal=1&move=12")  # four bids and two tricks
    expect(page.locator('.trick [data-source="bot"]')).to_have_count(2)
    expect(page.locator('.trick [data-source="clock"]')).to_have_count(1)
    page.keyboard.press("End")
    expect(page.locator('.seat[data-position="1"]')).to_contain_text("Left; bot plays")


def test_a_hint_marks_the_experts_move_and_goes_with_the_turn(new_player):
    player = new_player(locale="en-GB")
    player.page.goto("/")
    player.practise("kozmaca")
    player.expect_phase("bid")
    advised = player.page.locator(".advised")
    for action in ("hint", "accept-help"):
        player.action(action).press("Enter")

    def hinted():
        player.action("hint").press("Enter")
        return advised.count()

    wait_for(hinted, "the expert to be ready", timeout=280, pause=0.5)
    named = f"The expert's choice: {advised.inner_text().strip()}"
    expect(player.page.locator(".advice strong")).to_have_text(named)
    expect(player.page.locator(".advice p").first).to_contain_text(re.compile("tricks|nil"))
    inspect(player.page)
    advised.press("Enter")
    expect(advised).to_have_count(0)


def test_a_review_arrives_by_itself_and_leads_into_the_replay(new_player, site):
    player = new_player(locale="en-GB")
    page = player.page
    page.goto(stored_on(site, [player.visitor], length=1, mode="kozmaca", seed=1))
    player.action("review").click()
    expect(page.locator("#review")).to_have_attribute("data-state", "done", timeout=280_000)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)

    moment = page.locator(".moment:has(.held .marked)").first
    hand = moment.locator(".held .spot").evaluate_all(LABELS)
    advised = moment.locator(".held .marked").evaluate_all(LABELS)
    sentence = moment.locator(".why p").first.inner_text()
    moment.locator('[data-action="replay"]').click()
    expect(page.locator(".review-note")).to_contain_text(sentence)
    assert page.locator(".experts-choice").evaluate_all(LABELS) == advised
    expect(page.locator('.seat[data-place="bottom"]')).to_contain_class("to-move")
    shown = page.locator('.open-hand[data-place="bottom"] .card').evaluate_all(LABELS)
    assert sorted(shown) == sorted(hand)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".review-note, .experts-choice")).to_have_count(0)
