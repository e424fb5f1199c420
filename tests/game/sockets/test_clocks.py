"""Celery moves the game on by itself."""

import json
from contextlib import ExitStack

import msgspec
import pytest

from game.engine.match import MatchState
from game.engine.moves import parse_move
from game.engine.records.record import Record
from game.engine.timeouts import timeout_move
from tests.support.client import start_match
from tests.support.timing import patient


@pytest.fixture(scope="module")
def site(start_site):
    """However late an alarm is, no bot takes the seat: the clock makes all its moves."""
    return start_site(time_scale=0.005, **patient(turn=100, extra=0, away_turn=100, salt_wait=50))


@pytest.mark.parametrize("mode", ["ihaleli", pytest.param("kozmaca", marks=pytest.mark.embedded)])
def test_the_clock_moves_for_a_member_who_only_watches(site, mode):
    visitor = site.visitor()
    path = visitor.post("/play/practice/", mode=mode)
    with visitor.connect(path) as tab:
        tab.send("clock", on=True)
        tab.until(lambda: tab.view and tab.view["phase"] == "finished", "the match to finish")
        text = visitor.get(tab.table["match"]["record_url"])

    record = msgspec.json.decode(text, type=Record)
    match = MatchState.begin(record.terms, record.deals[0].dealer, record.deals[0].hands)
    for seat, move in record.deals[0].moves:
        if seat == 0:
            assert move == str(timeout_move(match.deal, seat))
        match = match.apply(seat, parse_move(move))


def test_a_phone_that_goes_silent_is_taken_over_and_gets_its_seat_back(start_site):
    site = start_site(time_scale=0.04)
    with ExitStack() as stack:
        _, (phone, other) = start_match([site.visitor(), site.visitor()], stack, length=11)

        def seen_by_other(**expected):
            other.until(lambda: expected.items() <= other.view["players"][0].items(), expected)

        phone.silent = True
        seen_by_other(control="stand_in", connected=False)
        phone.silent = False
        seen_by_other(connected=True)
        seen_by_other(control="member")
        views = [frame["view"] for text in other.received if "view" in (frame := json.loads(text))]
        controls = [view["players"][0]["control"] for view in views]
        back = views[controls.index("member", controls.index("stand_in"))]
        assert back["phase"] == "bid"


@pytest.mark.embedded
def test_the_site_stops_quietly_in_the_middle_of_a_match(start_site):
    site = start_site(time_scale=0.005)
    with ExitStack() as stack:
        _, [tab] = start_match([site.visitor()], stack, length=11)
        tab.until(lambda: tab.view["deal"]["plays"], "the play")
        server = site.running["serve"]
        server.terminate()
        assert server.wait(timeout=60) == 0
    assert site.log.read_text().splitlines()[1:] == []
