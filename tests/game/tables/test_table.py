import re

import msgspec
import pytest

from game.engine.games import MODES
from game.engine.records.record import Record
from game.engine.records.referee import judge
from game.engine.refusals import Reason
from game.matches.models import Match
from game.refusals import RULE_MESSAGES
from tests.support.tables import finished_table, make_move, running_table, state_of

pytestmark = pytest.mark.django_db


def cards_on_page(client, member, table):
    client.force_login(member)
    return set(re.findall(r'[" ]([2-9TJQKA][SHDC])"', client.get(table.get_absolute_url()).text))


def test_a_page_holds_only_its_own_seats_cards(client, members, new_member):
    table = running_table(members)
    for member, hand in zip(members, state_of(table).match.deal.hands, strict=True):
        assert cards_on_page(client, member, table) == set(hand)
    assert cards_on_page(client, new_member(), table) == set()
    make_move(table, 0, "leave")
    assert cards_on_page(client, members[0], table) == set()


@pytest.mark.parametrize(("spectators", "frames"), [(True, ["table", "match"]), (False, ["table"])])
def test_spectators_get_the_match_only_where_they_are_allowed(client, members, spectators, frames):
    table = running_table(members[:1], spectators=spectators)
    client.force_login(members[1])
    setup = client.get(table.get_absolute_url()).context["setup"]
    assert [frame["type"] for frame in setup["frames"]] == frames


def test_every_way_in_from_an_invitation_leads_back_to_it(client, members):
    path = running_table(members).get_absolute_url()
    links = re.findall(r'href="(/accounts/[^"]*)"', client.get(path).text)
    assert sorted(links) == [f"/accounts/login/?next={path}", f"/accounts/signup/?next={path}"]


def test_there_is_no_record_while_a_match_runs(client, members):
    running_table(members)
    client.force_login(members[0])
    assert client.get(Match.objects.get().record_url()).status_code == 404


@pytest.mark.parametrize("mode", MODES)
def test_a_finished_matchs_record_is_a_download_that_passes_the_referee(client, members, mode):
    table = finished_table(members[:2], mode=mode)
    response = client.get(table.match.record_url())
    assert response["Content-Disposition"].startswith("attachment")
    bots = list(table.game.every_seat[2:])
    assert response.json()["names"] == ["Oyuncu0", "Oyuncu1"] + [None] * len(bots)
    assert response.json()["bots"] == bots
    verdict = judge(msgspec.json.decode(response.content, type=Record))
    assert (verdict.deals[0].fair, verdict.totals) == (True, state_of(table).match.totals)


def test_every_reason_has_a_message():
    assert set(RULE_MESSAGES) == set(Reason)
