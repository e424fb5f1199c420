import json
import re
from random import Random

import pytest

from game.farming.models import Ring
from tests.bench.farming import styles
from tests.bench.farming.tables import Tables, sign_up
from tests.support.gold import balances, played_match
from tests.support.pages import download, words
from tests.support.rings import reported_ring


@pytest.fixture
def ring(members, clock):
    return reported_ring(members, members[1:2], mode="ihaleli-partners", points=(90, -130) * 2)


def test_the_queue_leads_to_the_thrown_moves_in_the_replay(staff, client, expert_ready):
    tables = Tables("gommeli", Random(0), length=3)
    lineup = sign_up(styles.strong, styles.overbidding, styles.overbidding)
    for _ in range(3):
        tables.play(lineup)
    ring = Ring.objects.get()
    assert f'href="{ring.get_absolute_url()}"' in staff.get("/staff/").text

    page = staff.get(ring.get_absolute_url())
    assert "Bid far beyond the hand" in page.text
    links = re.findall(r"/matches/(\w+)/replay/#deal=(\d)&amp;move=(\d+)&amp;seat=(\d)", page.text)
    assert len({code for code, *_ in links}) == 3
    for code, deal, move, seat in links:
        record = staff.get(f"/matches/{code}/record/").json()
        assert record["deals"][int(deal) - 1]["moves"][int(move)] == [int(seat), "bid 16"]

    client.force_login(lineup[1].member)
    data = json.loads(download(client))
    assert "bids" in {each["way"] for each in data["inspections"]}
    assert [each["matches"] for each in data["played_with"]] == [3, 3]


def test_the_suspects_come_ticked_and_the_rest_are_repaid(staff, ring, members):
    page = staff.get(ring.get_absolute_url())
    assert re.search(r"Oyuncu0 .*? thrown: 0 \+276 .* Oyuncu1 .*? thrown: 3 −300", words(page))
    ticked = re.findall(r'name="cheats" value="(\d+)"[^>]* checked', page.text)
    assert sorted(map(int, ticked)) == [each.pk for each in members[:3]]

    remedy = f"{ring.get_absolute_url()}remedy/"
    for wrong in ({"cheats": []}, {"cheats": [0]}, {"reason": " "}):
        staff.post(remedy, {"cheats": ticked, "reason": "Şike", **wrong})
    assert balances(members[3:]) == [2200]
    for _ in range(2):
        staff.post(remedy, {"cheats": ticked, "reason": "Şike"})
    assert balances(members[3:]) == [2500]
    assert words(staff.get(ring.get_absolute_url())).count("Off the boards") == 3
    assert "Repaid a cheat" in words(staff.get("/staff/log/"))


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("oyuncu0 Kimse", "No member is called Kimse."),
        ("oyuncu0, OYUNCU0", "Type two names or more."),
        ("a " * 21, "Type at most 20 names."),
        ("Oyuncu2 Oyuncu3", "None of them has won gold"),
    ],
)
def test_names_that_make_no_case_are_kept_with_the_reason(staff, members, names, error):
    played_match(members)
    page = staff.post("/staff/rings/", {"names": names})
    assert (error in words(page), f'value="{names}"' in page.text) == (True, True)
    opened = staff.post("/staff/rings/", {"names": " oyuncu0,OYUNCU3 "})
    assert opened.url == Ring.objects.get().get_absolute_url()


def test_the_leaderboard_leads_to_what_counts(staff):
    assert '/faq/#what-counts"' in staff.get("/leaderboard/?board=gold").text
