"""The score sheet, the result, and the questions before surrendering or leaving."""

import json

import pytest
from playwright.sync_api import expect

from game.engine import games
from game.engine.live.players import Control
from tests.browser.accessibility import assert_accessible
from tests.browser.scenes import (
    NAMES,
    SIZES,
    Theatre,
    after,
    away,
    dealt,
    in_phase,
    played_until,
    with_cards_played,
    with_player,
)
from tests.support.matches import stored_on

# Those of the elements that are not wholly on top, within the screen.
HIDDEN = """(selectors) => selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 9, right - 9].flatMap((x) => [[x, top + 3], [x, bottom - 3]]);
    return !corners.every((corner) => element.contains(document.elementFromPoint(...corner)));
})"""
CHAT = '[data-action="chat"]'


@pytest.fixture
def theatre(new_player, unhurried):
    return Theatre(new_player(site=unhurried, locale="en-GB"))


def show(theatre, state, seat, played=None, **table):
    room, match = theatre.frames(state, seat)
    room |= {"played": seat if played is None else played, "gold": 2400}
    room["table"] |= {"stake": state.terms.stake, **table}
    theatre.receive(room, match)
    return room


def finished(state):
    return played_until(state, lambda now: now.finished)


def hidden_at_any_size(page, *selectors):
    hidden = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        hidden[width, height] = page.evaluate(HIDDEN, selectors)
    return {size: found for size, found in hidden.items() if found}


def test_what_matters_in_a_result_is_in_sight_on_every_screen(theatre):
    page, between = theatre.page, (".result tbody tr:last-child", ".result tfoot", ".result .help")
    for mode in ("gommeli", "kozmaca-partners"):
        state = played_until(dealt(games.MODES[mode], length=11), lambda s: s.match.sheet[9:])
        show(theatre, away(state, 0), 0)
        assert hidden_at_any_size(page, *between, '[data-action="back"]', CHAT) == {}, mode
    assert_accessible(page)

    theatre.player.action("notes").click()
    assert hidden_at_any_size(page, ".notes tbody tr:last-child", ".notes tfoot") == {}
    page.keyboard.press("Escape")

    show(theatre, finished(dealt(games.Ihaleli(), stake=100)), 0, rematch_closes_in=30_000)
    ending = (".result h2", ".places li", '[data-action="rematch"]', ".result .help", CHAT)
    assert hidden_at_any_size(page, *ending) == {}
    assert_accessible(page)


def test_a_result_has_the_scores_once_and_three_controls(theatre):
    page = theatre.page
    _with_setup(page, kind="private", partners=True, signUpUrl="/accounts/signup/")
    show(theatre, finished(dealt(games.MODES["ihaleli-partners"])), 0)
    controls = page.locator(".result").locator("a, button")
    expect(controls).to_have_text(["Play again", "Review", "Back to the lobby"])
    expect(page.locator(".places, .sheet").filter(visible=True)).to_have_count(1)
    theatre.player.action("notes").click()
    expect(page.locator(".notes .sheet")).to_be_visible()


def test_a_features_note_is_fetched_again_when_its_topic_changes(theatre):
    page, note = theatre.page, '<dl class="result-note" {}><div><dt>Par</dt><dd>{}</dd></div></dl>'
    review = '<form id="noted-review" method="post" action="/there/#move"></form>'
    answers = iter([note.format('data-watch="par"', "…"), note.format("", f"120{review}")])
    page.route("**/there/", lambda route: route.fulfill(body=route.request.method))
    page.route("**/notes/scene*/", lambda route: route.fulfill(body=next(answers)))
    _with_setup(page, resultNotes=["/notes/CODE/"])
    show(theatre, finished(dealt(games.Ihaleli(), length=1)), 0)
    expect(page.locator(".result .result-note dd")).to_have_text("…")
    assert {"type": "watch", "topics": ["par"]} in theatre.sent()
    theatre.receive({"type": "changed", "topic": "par", "value": "ready"})
    expect(page.locator(".result .result-note dd")).to_have_text("120")
    theatre.player.action("review").click()
    expect(page.locator("body")).to_have_text("POST")
    assert page.url.endswith("/there/#move")


def test_each_side_has_one_column_that_adds_up(theatre):
    page = theatre.page
    for mode, game in games.MODES.items():
        state = finished(dealt(game))
        show(theatre, state, 1)
        sides = sorted(game.sides, key=lambda side: len(side) > 1 and 1 not in side)
        rows = page.locator(".notes tbody td strong").all_text_contents()
        points = [int(text.replace("−", "-")) for text in rows]
        sums = tuple(sum(points[column :: len(sides)]) for column in range(len(sides)))
        totals = tuple(state.match.totals[side[0]] for side in sides)
        assert (sums, theatre.player.sheet_totals()) == (totals, totals), mode
        titles = page.locator(".notes thead b").all_text_contents()
        assert titles == (["Us", "Them"] if len(sides) == 2 else []), mode
        expect(page.locator(".places li")).to_have_count(game.seats)


def test_the_result_says_what_happened(theatre):
    result = theatre.page.locator(".result")
    state = dealt(games.Ihaleli())
    for _ in range(4):
        state = after(state, "pass")
    show(theatre, in_phase(state, "done"), 0)
    expect(result).to_contain_text(f"All passed, so {NAMES[state.to_move[0]]} had to play for 4")

    state = dealt(games.MODES["kozmaca-partners"], stake=100)
    state = after(in_phase(state, "play"), "surrender", 0)
    state = finished(after(in_phase(state, "play"), "surrender", 1))
    for seat in range(4):
        show(theatre, state, seat)
        expect(result.locator("h2")).to_have_text("You forfeited the match")
    expect(result).to_contain_text(f"{NAMES[1]} surrendered, so their pair forfeits.")
    expect(result.locator(".first")).to_have_count(0)

    state = played_until(dealt(games.Ihaleli(), length=1), lambda s: s.match.deal.plays[50:])
    gone = (state.to_move[0] + 1) % 4
    state = with_player(state, gone, control=Control.STAND_IN, silent_since=0, missed_a_deal=True)
    show(theatre, state, gone)
    show(theatre, finished(state), None, played=gone)
    expect(result.locator("h2")).to_have_text("You forfeited the match")
    expect(result).to_contain_text("You were offline, and not back in time")


def test_every_minus_has_its_reason_and_a_surrender_marks_whom_it_sinks(theatre):
    page, state = theatre.page, in_phase(dealt(games.KozMaca(overtrick_limit=2)), "done")
    assert state.match.deal.tricks_won == (7, 3, 1, 2)
    show(theatre, state, 0)
    expect(page.locator(".result td .why")).to_have_text(["Too many", "Too few", "Too few"])
    expect(page.locator(".result")).to_contain_text(
        f"{NAMES[0]} bid 3 and took 7: too many under Yan batar."
    )

    show(theatre, with_cards_played(dealt(games.KozMaca()), 51), 0)
    theatre.player.action("surrender").press("Enter")
    sunk = page.locator("dialog .sunk")
    expect(sunk.locator(".name")).to_have_text([NAMES[0], NAMES[2], NAMES[3]])
    expect(sunk.locator(".why")).to_have_text(["Surrendered", "Dragged down", "Too few"])


def test_a_result_stays_when_the_others_go_on(theatre):
    room = show(theatre, finished(dealt(games.Ihaleli(), length=1)), 0)
    seats = [None, *room["table"]["seats"][1:]]
    table = room["table"] | {"status": "waiting", "seats": seats, "host": 1}
    theatre.receive(room | {"seat": None, "table": table})
    expect(theatre.page.locator(".result")).to_contain_text("your seat was freed")
    theatre.player.action("catch-up").click()
    theatre.player.expect_phase("waiting")


def test_a_question_says_all_that_its_answer_costs(theatre):
    def asked(question, mode):
        show(theatre, in_phase(dealt(games.MODES[mode], stake=100), "play"), 0, rated=True)
        theatre.player.action(question).press("Enter")
        assert hidden_at_any_size(theatre.page, "dialog .danger", "dialog p") == {}
        text = theatre.page.inner_text("dialog")
        theatre.page.keyboard.press("Escape")
        return text

    surrender = asked("surrender", "kozmaca-partners")
    assert f"Your partner {NAMES[2]} forfeits too, and loses their stake: 100 gold." in surrender
    assert "partner" not in asked("surrender", "kozmaca")

    _with_setup(theatre.page, kind="private")
    costs = {
        "gommeli": "You win no points in this deal. You forfeit the match, and are placed after",
        "ihaleli-partners": "Your pair keeps all its points.",
        "kozmaca-partners": "A minus in it still counts for your pair.",
    }
    for mode, cost in costs.items():
        text = asked("leave", mode)
        assert (cost in text, "You lose your stake: 100 gold." in text) == (True, True), text


def _with_setup(page, **changes):
    """Of two equal keys in JSON, the later one counts."""

    def change(route):
        answer = route.fetch()
        head, setup = answer.text().split('id="setup"')
        setup = setup.replace("}</script>", f", {json.dumps(changes)[1:]}</script>", 1)
        route.fulfill(response=answer, body=f'{head}id="setup"{setup}')

    page.route("**/tables/*/", change)
    page.reload()


def test_reading_about_the_match_keeps_the_seat_and_shows_the_offer(new_player, unhurried):
    reader, other = new_player(site=unhurried, locale="en-GB"), unhurried.visitor()
    page, bar = reader.page, reader.page.locator("#held-seat")
    path = stored_on(unhurried, [reader.visitor, other])
    for part in ("", "review/", "replay/"):
        page.goto(path + part)
        expect(bar).to_have_text("Your seat is kept. Back to your table →", use_inner_text=True)
    with other.connect(bar.get_attribute("href")) as tab:
        tab.send("rematch")
        expect(bar).to_contain_text("The others want to play again.", use_inner_text=True)
        bar.click()
        reader.action("rematch").click()
        reader.expect_phase("bid")
