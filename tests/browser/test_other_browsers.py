"""Half the players' phones are not Chromium."""

import msgspec
import pytest

from game.engine.records.record import Record
from game.engine.records.referee import judge
from tests.browser.engines import Firefox, WebKit
from tests.browser.player import LEGAL
from tests.support.servers import wait_for
from tests.support.timing import SHORT_PAUSES, patient

TAKE_NOTES = """() => {
    [window.errors, window.moves] = [[], []];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        moves.push(JSON.parse(text).move ?? "");
        send.call(this, text);
    };
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""
# A point at which a finger would meet the control, if there is one.
SPOT = """(selector) => {
    const control = document.querySelector(selector);
    const box = control?.getBoundingClientRect();
    const spot = box && [Math.round(box.x + 12), Math.round(box.y + 20)];
    return spot && control.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""
RESULT = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shuffle = all(".result.final:not(.held-back) ~ .side .fairness")[0]?.dataset.outcome;
    return shuffle && {
        shuffle,
        totals: all(".notes tfoot td").map((cell) => Number(cell.textContent.replace("−", "-"))),
        record: all('[data-action="record"]')[0].pathname,
        calledOld: all(".old-browser")[0].offsetHeight > 0,
        errors,
        moves,
    };
}"""


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=1, **patient(**SHORT_PAUSES))


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium, of itself
@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_whole_match_is_played_with_real_clicks(engine, site, tmp_path):
    visitor = site.visitor()
    with engine.launch(tmp_path) as browser:
        browser.goto(f"{visitor.url}/fairness/")
        browser.run(
            "(session) => { document.cookie = `sessionid=${session}` + '; path=/' }",
            visitor.session,
        )
        browser.goto(visitor.url + visitor.post("/play/practice/", mode="ihaleli"))
        browser.run(TAKE_NOTES)

        def step():
            if spot := browser.run(SPOT, LEGAL):
                browser.click(*spot)
            return browser.run(RESULT)

        result = wait_for(step, "the end of the match", timeout=300, pause=0.15)
        assert browser.run(SPOT, '[data-action="rematch"]')

    record = msgspec.json.decode(visitor.get(result["record"]), type=Record)
    assert tuple(result["totals"]) == judge(record).totals
    assert result["shuffle"] == "fair"
    assert (result["errors"], result["calledOld"]) == ([], False)
    cards = {move for _, move in record.deals[0].moves if move.startswith("play")}
    assert cards & set(result["moves"]), "the clock played every card"
