"""What a finished match shows is what was stored when it ended."""

import json

from game.engine import scoring, shuffle, standings
from game.engine.games import KozMaca
from game.matches.models import Move
from game.sockets import updates
from tests.support.matches import INCIDENTS, stored_match
from tests.support.tables import finished_table, make_move, running_table


def test_a_change_of_the_rules_rewrites_no_finished_match(client, members, monkeypatch):
    match = stored_match(members[:2], INCIDENTS, mode="kozmaca-partners", stake=100)

    def shown():
        page, replay, record = (
            client.get(f"/matches/{match.code}/{path}") for path in ("", "replay/", "record/")
        )
        frame = json.loads(updates.snapshot(match.table.code).frames_for(members[0].pk)[1])
        figures = {key: frame["view"][key] for key in ("sheet", "totals", "standings")}
        table = page.text[page.text.index("<table") : page.text.rindex("</table>")]
        return table, replay.context["replay"], record.text, figures

    before = shown()
    monkeypatch.setattr(scoring, "PER_TRICK", 7)
    monkeypatch.setattr(standings, "SITE_PERCENT", 50)
    monkeypatch.setattr(KozMaca, "points_after_leaving", lambda game, points: -1)
    monkeypatch.setattr(shuffle, "DECK", shuffle.DECK[:-1])
    assert shown() == before


def test_the_move_log_holds_only_matches_under_way(members):
    finished_table(members[:2])
    table = running_table(members[2:])
    make_move(table, 0, "leave")
    assert list(Move.objects.values_list("match", flat=True)) == [table.match_id]
