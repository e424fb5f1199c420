import json
import re

import pytest
from msgspec.structs import replace

from game.engine.games import MODES
from game.engine.live.players import Control, SeatState
from game.engine.moves import parse_move
from game.engine.seats import with_seat
from game.sockets import updates
from tests.support.gold import balance
from tests.support.matches import INCIDENTS, stored_match
from tests.support.pages import words


def cells(page, part):
    [rows] = re.findall(f'class="list scores".*?<{part}>(.*?)</{part}>', page, re.DOTALL)
    return re.findall("<td>(.*?)</td>", rows, re.DOTALL)


def test_the_sheet_has_a_column_for_each_pair_and_marks_who_gave_up(client, members):
    match = stored_match(members[:2], INCIDENTS, mode="kozmaca-partners")
    page = client.get(match.get_absolute_url()).text
    marks = [re.findall("Teslim oldu|Ayrıldı", cell) for cell in cells(page, "tbody")]
    assert marks == [[], [], [], ["Teslim oldu"], [], ["Ayrıldı"]]
    assert len(cells(page, "tfoot")) == 2
    assert "bağlı değildi" not in page

    deserter = SeatState(Control.LEFT, missed_a_deal=True)
    match.refresh_from_db()
    match.set_state(replace(match.state, players=with_seat(match.state.players, 1, deserter)))
    match.save()
    page = client.get(match.get_absolute_url()).text
    assert f"{members[1].username} bir dağıtım boyunca bağlı değildi" in page


def test_a_table_frame_has_only_its_members_own_gold_and_seat(members):
    match = stored_match(members[:2], {"1.bid.1": "leave"}, stake=100)
    snapshot = updates.snapshot(match.table.code)
    frames = [json.loads(snapshot.table.frame_for(member.pk)) for member in members[:3]]
    told = [(frame["seat"], frame["played"], frame["gold"]) for frame in frames]
    assert told == [(0, 0, balance(members[0])), (None, 1, None), (None, None, None)]


@pytest.mark.parametrize(("mode", "partners"), [("ihaleli-partners", 4), ("gommeli", 0)])
def test_partners_and_a_contract_that_nobody_bid_are_marked(client, members, mode, partners):
    seated = members[: MODES[mode].seats]
    match = stored_match(seated, choose=lambda view: parse_move(view.legal[0]), mode=mode, length=1)
    page = words(client.get(match.get_absolute_url()))
    assert (page.count("Eşi:"), page.count("/7 Herkes pas dedi")) == (partners, 1)
    assert (f"{members[0].username} Eşi: {members[2].username}" in page) == bool(partners)
