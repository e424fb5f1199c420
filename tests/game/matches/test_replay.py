import json
import re

import pytest

from game.engine.games import MODES
from game.engine.records.referee import judge
from game.moderation.actions import verdicts
from game.tables.actions import departure
from game.tables.models import Kind
from tests.support.matches import INCIDENTS, stored_match
from tests.support.tables import running_table


def embedded(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.+?)</script>', response.text)[1])


@pytest.mark.parametrize("mode", MODES)
def test_replay_score_sheet_and_referee_agree(client, members, mode):
    incidents = (
        INCIDENTS if MODES[mode].allows_surrender else {"0.bid.0": "timeout", "1.bid.1": "leave"}
    )
    match = stored_match(members[:2], incidents, mode=mode)
    deals = embedded(client.get(f"/matches/{match.code}/replay/"), "replay")["deals"]
    verdict, sheet = judge(match.result.record), match.state.match.sheet

    points = [tuple(deal["row"]["points"]) for deal in deals]
    assert points == [row.points for row in sheet] == [deal.points for deal in verdict.deals]
    assert tuple(deals[-1]["totals"]) == verdict.totals == match.state.match.totals
    assert [deal.fair for deal in verdict.deals] == [True] * 3

    made = [position["after"] for deal in deals for position in deal["positions"][1:]]
    moves = [move for deal in match.result.record.deals for move in deal.moves]
    assert [(each["seat"], each["move"]) for each in made] == moves
    assert [each["source"] for each in made] == [s for deal in match.result.sources for s in deal]
    assert {each["source"] for each in made} - {"partner"} == {"member", "bot", "clock"}
    assert set(incidents.values()) - {"timeout"} <= {each["move"] for each in made}


def test_a_match_under_way_or_cancelled_has_no_replay_record_or_review(client, members):
    match = running_table(members).match
    client.force_login(members[0])

    def statuses():
        paths = [f"/matches/{match.code}/{page}/" for page in ("replay", "record", "review")]
        return [
            *(client.get(path).status_code for path in paths),
            client.post(paths[2]).status_code,
        ]

    assert statuses() == [404] * 4
    verdicts.cancel_match(members[3], match, "A test")
    assert statuses() == [404] * 4
    assert "/replay/" not in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize("kind", [Kind.PRIVATE, Kind.PUBLIC])
def test_a_private_match_is_listed_only_for_its_players_but_its_link_opens(client, members, kind):
    match = stored_match(members[:2], kind=kind, length=1)
    profile = f"/players/{members[0].username}/"
    for viewer, listed in (members[1], True), (members[2], kind == Kind.PUBLIC):
        client.force_login(viewer)
        assert (match.code in client.get(profile).text) == listed
    client.logout()
    assert f"/matches/{match.code}/replay/" in client.get(match.get_absolute_url()).text
    replay = client.get(f"/matches/{match.code}/replay/")
    assert len(embedded(replay, "replay")["deals"]) == 1
    assert match.table.code not in replay.text, "the table's link is an invitation"


def test_a_player_sits_at_the_bottom_and_a_deleted_one_has_no_name(client, members):
    match = stored_match(members[:2], length=1)
    departure.delete_account(members[0])
    client.force_login(members[1])
    response = client.get(f"/matches/{match.code}/replay/")
    assert embedded(response, "replay")["seat"] == 1
    [frame] = embedded(response, "setup")["frames"]
    assert frame["table"]["match"]["names"] == ["", members[1].username, None, None]


def test_a_long_match_costs_no_more_queries(client, members, django_assert_num_queries):
    match = stored_match(members[:1], length=11)
    with django_assert_num_queries(2):
        client.get(f"/matches/{match.code}/replay/")
