"""Against a running site, with four members, at which nothing moves by itself."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.client import Tab, Visitor, start_match
from tests.support.timing import patient


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=5, **patient())


@pytest.fixture(scope="module")
def table(site):
    """Seat by seat from the one that is to bid: (visitor, tab). And the table's path."""
    visitors = [site.visitor() for _ in range(4)]
    with ExitStack() as stack:
        path, tabs = start_match(visitors, stack)
        [first] = tabs[0].view["deal"]["to_move"]
        seats = list(zip(visitors, tabs, strict=True))
        yield seats[first:] + seats[:first], path


def stored_version(visitor, path):
    with visitor.connect(path) as tab:
        tab.until_dealt()
        return tab.table["version"], tab.match["version"]


def move(text, step="0.bid.0", **extra):
    return json.dumps({"type": "move", "step": step, "move": text, **extra})


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (0, "", "malformed"),
        (0, "pass", "malformed"),
        (0, "null", "malformed"),
        (0, "[" * 999, "malformed"),
        (0, b"\x00\xff", "malformed"),
        (0, '{"type": "dance"}', "malformed"),
        (0, '{"type": "move", "step": 0, "move": "pass"}', "malformed"),
        (0, '{"type": "move", "step": "\\ud800", "move": "pass"}', "malformed"),
        (0, '{"type": "salt", "salt": "not hex"}', "malformed"),
        (0, '{"type": "sit", "seat": 4}', "malformed"),
        (0, move("play 1X"), "malformed"),
        (1, move("pass", seat=0), "malformed"),
        (0, move("pass") + " " * 100_000, "too_large"),
        (0, move("pass", step="0.bid.1"), "stale"),
        (0, move("bid 4"), "bad_bid"),
        (0, move("play AS"), "wrong_phase"),
        (0, move("surrender"), "wrong_phase"),
        (1, move("pass"), "not_your_turn"),
        (0, '{"type": "stand"}', "already_started"),
        (0, '{"type": "rematch"}', "no_rematch"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_it_is_refused_and_changes_nothing(table, sender, message, reason):
    seats, path = table
    visitor, tab = seats[sender]
    before = stored_version(visitor, path)
    tab.socket.send(message)
    assert tab.refusal()["reason"] == reason
    assert stored_version(visitor, path) == before


def test_someone_without_a_seat_cannot_move_and_is_told_in_their_language(site, table):
    visitor, path = site.visitor(), table[1]
    for language, message in (("tr", "Bu masada oturmuyorsun."), ("en", "You have no seat")):
        with visitor.connect(path, **{"Accept-Language": language}) as tab:
            tab.socket.send(move("pass"))
            refusal = tab.refusal()
            assert refusal["reason"] == "no_seat"
            assert refusal["message"].startswith(message)


def test_a_socket_needs_a_login_and_a_table(site, table):
    stranger, member = Visitor(site.url, "", session="none"), site.visitor()
    for tab, code in (
        (stranger.connect(table[1]), 4401),
        (member.connect(f"/tables/{'0' * 16}/"), 4404),
    ):
        tab.reader.join(timeout=30)
        assert (tab.socket.close_code, tab.received) == (code, [])


@pytest.mark.parametrize(
    "origin", ["http://127.0.0.1:1", "https://example.com", "null", "http://["]
)
def test_another_origin_is_turned_away(table, origin):
    visitor = table[0][0][0]
    url = f"ws{visitor.url.removeprefix('http')}{table[1]}socket/"
    with pytest.raises(InvalidStatus):
        Tab(url, {"Cookie": visitor.cookie, "Origin": origin})
