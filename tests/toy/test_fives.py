import json
import random
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.client import finished, play_one_move, start_match
from tests.support.site import ROOT


@pytest.mark.embedded
def test_a_game_in_one_file_is_played_for_gold_by_four_members_and_a_bot(start_site, tmp_path):
    site = start_site(time_scale=0.3, DJANGO_SETTINGS_MODULE="tests.toy.settings")
    visitors, rng = [site.visitor() for _ in range(4)], random.Random(0)
    assert 'data-action="practice-fives"' in visitors[0].get("/")
    with ExitStack() as stack:
        _, tabs = start_match(visitors, stack, mode="fives", penalty=40, stake=100, kind="public")
        assert (len(tabs[0].table["seats"]), tabs[0].view["deal"]["hand_sizes"]) == (5, [10] * 5)
        while not finished(tabs):
            play_one_move(tabs, rng)
    match, standings = tabs[0].table["match"], tabs[0].view["standings"]

    (tmp_path / "record").write_text(record := visitors[0].get(match["record_url"]))
    verdict = json.loads(site.manage("referee", str(tmp_path / "record")))
    assert json.loads(record)["options"] == {"penalty": 40}
    assert [deal["fair"] for deal in verdict["deals"]] == [True] * 3
    assert (verdict["totals"], verdict["prizes"]) == (standings["totals"], standings["prizes"])
    assert "sum to zero" in site.manage("audit")
    for path in (match["url"], match["url"] + "replay/", "/leaderboard/?board=fives"):
        assert visitors[0].name in visitors[0].get(path)


def test_the_docs_show_that_very_file():
    source = Path(__file__).with_name("fives.py").read_text()
    assert (
        source[source.index("class ") :] in (ROOT / "docs/developing/adding-a-game.md").read_text()
    )
