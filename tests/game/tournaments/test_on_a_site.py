"""Evenings on a running site."""

import json
import random
import re
from collections import Counter
from contextlib import ExitStack, closing

from game.sockets.heartbeat import RUSH
from tests.support.client import Visitor, finished, play_one_move
from tests.support.servers import wait_for
from tests.support.timing import patient

CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


def seat_of(player, path):
    """The address of their table, as the tournament's page is told it."""
    with closing(player.connect("/inbox/")) as page:
        page.send("watch", topics=[f"seat:{path.split('/')[2]}"])
        page.until(lambda: '"changed"' in heard_by([page]), "the seat")
        return next(json.loads(text)["value"] for text in page.received if '"changed"' in text)


def sit_down(players, path, stack):
    """The tabs at each table. Everyone finds theirs by the tournament's link."""
    tables = {}
    for player in players:
        table = seat_of(player, path)
        tables.setdefault(table, []).append(tab := stack.enter_context(player.connect(table)))
        tab.until_dealt()
    return tables


def play_out(tabs, rng):
    while not finished(tabs):
        play_one_move(tabs, rng)


def heard_by(tabs):
    return "\n".join(frame for tab in tabs for frame in tab.received)


def test_an_evening_outlives_its_server_counts_once_and_gives_nothing_away(start_site):
    site, rng = start_site(time_scale=1, **patient(trick_pause=0)), random.Random(0)
    organiser, *players = (site.visitor() for _ in range(7))
    form = {"name": "Cuma", "mode": "gommeli", "rounds": 2, "deals": 1, "same_cards": "on"}
    path = organiser.post("/tournaments/new/", **form)
    for player in players:
        player.post(f"{path}join/")

    def standings():
        return json.loads(organiser.get(f"{path}standings.json"))

    def record_of(table):
        return json.loads(organiser.get(f"/matches/{table['match']}/record/"))

    organiser.post(f"{path}start/")
    with ExitStack() as stack:
        tables = sit_down(players, path, stack)
        quick, slow = tables.values()
        onlookers = [stack.enter_context(organiser.connect(table)) for table in tables]
        finisher = next(each for each in players if each.name in quick[0].table["match"]["names"])
        onlookers.append(stack.enter_context(finisher.connect(list(tables)[1])))
        play_out(quick, rng)
        play_one_move(slow, rng)
        site.kill()
    early = heard_by([*quick, *slow, *onlookers])
    assert CARD.findall(heard_by(onlookers)) == []
    assert set(CARD.findall(heard_by(slow[:1]))) == set(slow[0].view["deal"]["hand"])

    site.start()
    with ExitStack() as stack:
        thinkers = [each for each in players if each.name in slow[0].table["match"]["names"]]
        [tabs] = sit_down(thinkers, path, stack).values()
        assert tabs[0].view["step"] == slow[0].view["step"]
        play_out(tabs, rng)
        site.kill()  # perhaps before the last table's score is copied

    site.start()
    for _ in range(2):
        organiser.post(f"{path}start/")
    site.call("tests.support.tournaments.play_round_on_site")

    final, totals = standings(), Counter()
    records = [record_of(table) for tables in final["rounds"] for table in tables]
    for record in records:
        totals.update(dict(zip(record["names"], record["totals"], strict=True)))
    assert final["finished"]
    assert list(map(len, final["rounds"])) == [2, 2]
    assert {line["name"]: line["points"] for line in final["standings"]} == dict(totals)
    assert {line["missed"] for line in final["standings"]} == {0}
    assert records[0]["deals"][0]["secret"] not in early


def test_a_crowd_gets_its_cards_and_chat_and_hears_of_its_next_seats(start_site):
    site = start_site(time_scale=1, **patient())
    path, organiser, sessions = site.call("tests.bench.tournament.gather", 2 * RUSH, False)
    organiser, *players = (Visitor(site.url, "", key) for key in (organiser, *sessions))

    def tables():
        return [seat_of(player, path) for player in players]

    organiser.post(f"{path}start/")
    with ExitStack() as stack:
        seats = zip(players, tables(), strict=True)
        tabs = [stack.enter_context(closing(player.connect(table))) for player, table in seats]
        wait_for(lambda: all(tab.lines and tab.view["deal"] for tab in tabs), "cards and chat")
        site.call("tests.support.tournaments.play_round_on_site")
        organiser.post(f"{path}start/")
        wait_for(lambda: all(tab.table["status"] == "closed" for tab in tabs), "the closing")
        wait_for(lambda: all('"seated"' in heard_by([tab]) for tab in tabs), "the next seats")

    for tab, table in zip(tabs, tables(), strict=True):
        [seated] = [frame for frame in map(json.loads, tab.received) if frame["type"] == "seated"]
        assert seated == {"type": "seated", "table": table, "occasion": path}
        assert (tab.room["seat"], tab.table["host"], tab.refusals) == (None, None, [])
