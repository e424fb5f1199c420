"""Gömmeli and the open hand over real sockets, and what only a solo table allows."""

import json
import random
import re
from contextlib import ExitStack

import pytest

from tests.support.client import play_one_move, start_match
from tests.support.timing import LONG, patient

pytestmark = pytest.mark.embedded

CARD = re.compile(r"\b[2-9TJQKA][SHDC]\b")


@pytest.fixture(scope="module")
def site(start_site):
    return start_site(time_scale=1, **patient(deal_pause=LONG))


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def play_until(tabs, phase):
    rng = random.Random(0)
    while tabs[0].view["phase"] != phase:
        play_one_move(tabs, rng)


def test_only_the_declarer_sees_the_kitty_and_the_buried_cards_until_the_deal_ends(site, stack):
    visitors = [site.visitor() for _ in range(4)]
    path, tabs = start_match(visitors[:3], stack, mode="gommeli")
    spectator = stack.enter_context(visitors[3].connect(path))
    play_until(tabs, "bury")
    declarer = tabs[tabs[0].view["deal"]["declarer"]]
    others = [tab for tab in (*tabs, spectator) if tab is not declarer]
    others[0].move(declarer.view["deal"]["legal"][0])
    assert others[0].refusal()["reason"] == "not_your_turn"

    play_until(tabs, "play")
    deal = declarer.view["deal"]
    declarer.move(f"bury {deal['hand'][0]}")
    assert declarer.refusal()["reason"] == "wrong_phase"
    secret = {*deal["kitty"], *deal["buried"]}
    assert (len(deal["kitty"]), len(deal["buried"]), len(deal["hand"])) == (4, 4, 16)
    pages = [
        v.get(path) for v, tab in zip(visitors, (*tabs, spectator), strict=True) if tab in others
    ]
    for text in [*pages, *(text for tab in others for text in tab.received)]:
        assert secret.isdisjoint(CARD.findall(text))

    play_until(tabs, "done")
    ended = next(json.loads(text) for text in others[0].received if '"phase":"done"' in text)
    assert ended["view"]["deal"]["buried"] == deal["buried"]


def test_the_open_hands_member_watches_and_types_nothing_until_the_deal_ends(site, stack):
    _, tabs = start_match([site.visitor() for _ in range(4)], stack, mode="ihaleli-partners")
    play_until(tabs, "play")
    partner = tabs[tabs[0].view["deal"]["open_hand"]]
    assert partner.ask("say", text="Kozu çek") == "phrases_only"
    assert partner.ask("phrase", phrase="good_game") is None
    for message, reason in (
        ({"type": "pause", "paused": True}, "solo_only"),
        ({"type": "next_deal"}, "solo_only"),
        ({"type": "claim", "step": partner.view["step"]}, "no_claim"),
    ):
        partner.socket.send(json.dumps(message))
        assert partner.refusal()["reason"] == reason
    play_until(tabs, "done")
    assert partner.ask("say", text="Eline sağlık") is None
