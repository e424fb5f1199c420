"""Whole matches over real sockets."""

import json
import random
import re
from contextlib import ExitStack

import msgspec
import pytest

from game.engine.records.record import Record
from game.engine.records.referee import judge
from tests.support.client import finished, play_one_move, start_match
from tests.support.servers import wait_for
from tests.support.timing import SHORT_PAUSES, patient

CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=1, **patient(**SHORT_PAUSES))


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def record_of(visitor, tab):
    return msgspec.json.decode(visitor.get(tab.table["match"]["record_url"]), type=Record)


def assert_keeps_secrets(text, seat, record):
    """Checks a frame against the record, by its step alone and not by what it says was played."""
    frame = json.loads(text)
    allowed, deals_done = set(), 0
    if frame["type"] == "match" and frame["view"]["step"] != "waiting":
        index, phase, count = frame["view"]["step"].split(".")
        deal, deals_done = record.deals[int(index)], int(index) + (phase == "done")
        open_moves = [m for _, m in deal.moves if record.variant == "ihaleli" or "play" in m]
        open_moves = [move for move in open_moves if not move.startswith("trump")]
        allowed = set(CARD.findall(" ".join(open_moves[: int(count)])))
        allowed |= set(deal.hands[seat]) if seat is not None else set()
        if phase == "bid" and record.variant == "kozmaca":
            assert {caller for caller, _ in frame["view"]["deal"]["calls"]} <= {seat}
            assert frame["view"]["deal"]["bids"] == [None] * 4
    assert set(CARD.findall(text)) <= allowed
    assert not any(deal.secret in text for deal in record.deals[deals_done:])


def test_a_spectators_socket_gets_the_hand_of_the_bot_whose_seat_it_takes(site, stack):
    path, _ = start_match([site.visitor()], stack, kind="public")
    tab = stack.enter_context(site.visitor().connect(path))
    tab.until_dealt()
    assert tab.view["deal"]["hand"] == []
    tab.send("sit", seat=2)
    tab.until(lambda: tab.view["seat"] == 2, "its own view")
    assert len(tab.view["deal"]["hand"]) == tab.view["deal"]["hand_sizes"][2]
    assert tab.view["shuffle"]["bots"] == [1, 2, 3]


@pytest.mark.parametrize(
    "mode", [pytest.param("ihaleli", marks=pytest.mark.embedded), "kozmaca-partners"]
)
def test_no_socket_or_page_ever_gets_what_its_seat_may_not_see(site, stack, mode):
    rng = random.Random(mode)
    visitors = [site.visitor() for _ in range(5)]
    path, tabs = start_match(visitors[:4], stack, mode=mode)
    tabs.append(stack.enter_context(visitors[4].connect(path)))
    tabs[4].until_dealt()
    salts = tuple(tab.salt for tab in tabs[:4])
    received = [[] for _ in tabs]

    while not finished(tabs):
        play_one_move(tabs, rng)
        if rng.random() < 0.15 or tabs[0].view["step"].endswith("bid.0"):
            index = rng.randrange(len(tabs))
            tabs[index].close()
            page = visitors[index].get(path)
            setup = json.loads(re.search(r'id="setup"[^>]*>(.*?)</script>', page)[1])
            assert CARD.findall(page) == CARD.findall(json.dumps(setup))
            received[index] += [*tabs[index].received, *map(json.dumps, setup["frames"])]
            tabs[index] = stack.enter_context(visitors[index].connect(path))
            tabs[index].until_dealt()

    record = record_of(visitors[0], tabs[0])
    assert judge(record).clean
    assert record.salts == salts
    for seat, tab, earlier in zip((0, 1, 2, 3, None), tabs, received, strict=True):
        assert len(earlier + tab.received) > 150
        for text in earlier + tab.received:
            assert_keeps_secrets(text, seat, record)


def test_the_same_card_from_two_tabs_is_played_once(site, stack):
    rng = random.Random(0)
    visitors = [site.visitor() for _ in range(4)]
    path, tabs = start_match(visitors, stack)
    twins = [stack.enter_context(visitor.connect(path)) for visitor in visitors]
    while tabs[0].view["phase"] != "play":
        play_one_move(tabs, rng)

    for played in range(1, 9):
        [seat] = tabs[0].view["deal"]["to_move"]
        view, pair = tabs[seat].view, (tabs[seat], twins[seat])
        for tab in pair:
            tab.send("move", step=view["step"], move=view["deal"]["legal"][0])
        loser = wait_for(lambda pair=pair: next((t for t in pair if t.refusals), None), "a refusal")
        assert loser.refusal()["reason"] == "stale"
        for tab in tabs + twins:
            tab.until(lambda t=tab, n=played: len(t.view["deal"]["plays"]) == n, "one more card")
        assert tabs[seat].view["deal"] == twins[seat].view["deal"]


def test_a_table_without_spectators_sends_them_no_view(site, stack):
    visitors = [site.visitor() for _ in range(2)]
    path, [player] = start_match(visitors[:1], stack, spectators="")
    outsider = stack.enter_context(visitors[1].connect(path))
    version = player.match["version"]
    player.until(lambda: player.view["deal"]["legal"], "a turn")
    player.move("pass")
    player.until(lambda: player.match["version"] > version, "the move")
    outsider.send("back")
    outsider.refusal()
    assert (outsider.match, outsider.lines) == (None, {})


def test_a_change_that_was_never_pushed_arrives_with_the_heartbeat(site, stack):
    visitor = site.visitor()
    path = visitor.open_table()
    tab = stack.enter_context(visitor.connect(path))
    unannounced = (
        "from game.tables.models import Seat, Table;"
        f"table = Table.objects.get(code='{path.split('/')[2]}');"
        "Seat.objects.create(table=table, position=2); table.version += 1; table.save()"
    )
    site.manage("shell", "--no-imports", "-c", unannounced)
    assert tab.until(lambda: tab.table["seats"][2], "the bot")["name"] is None


def test_a_killed_and_restarted_site_has_the_same_position(site, stack):
    rng = random.Random(0)
    visitors = [site.visitor() for _ in range(4)]
    path, tabs = start_match(visitors, stack)
    while len(tabs[0].view["deal"]["plays"]) < 6:
        play_one_move(tabs, rng)
    before = [(tab.view["step"], tab.view["deal"]) for tab in tabs]

    site.kill()
    site.start()
    tabs = [stack.enter_context(visitor.connect(path)) for visitor in visitors]
    for tab in tabs:
        tab.until_dealt()
    assert [(tab.view["step"], tab.view["deal"]) for tab in tabs] == before
    play_one_move(tabs, rng)
    assert len(tabs[0].view["deal"]["plays"]) == 7
