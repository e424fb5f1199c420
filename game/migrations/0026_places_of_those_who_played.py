"""Mends what tournaments have stored: absences, places, and lines that staff had deleted.

A tournament's page ranks its tables' scores by today's engine, so its stored places do the same.
"""

from typing import Any

import msgspec
from django.db import migrations
from msgspec.structs import replace

from game.engine.live.recording import Result
from game.engine.tournament.ranking import Score, rank


def mend(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    tables = apps.get_model("game", "RoundTable").objects.using(alias).filter(is_over=True)
    lines = apps.get_model("game", "ChatLine").objects.using(alias).filter(deleted=True)
    for tournament in apps.get_model("game", "Tournament").objects.using(alias).all():
        own_tables = tables.filter(round__tournament=tournament).select_related("match", "round")
        scores = {table: _rescored(table) for table in own_tables}
        if tournament.finished_at and scores:
            _place(tournament, scores)
        if tournament.notice and tournament.organiser_id:
            said = lines.filter(member=tournament.organiser_id, text=tournament.notice)
            tournament.notice_deleted = said.exists()
            tournament.save(update_fields=["notice_deleted"])


def _rescored(table: Any) -> Score:
    score = msgspec.json.decode(table.score_json, type=Score)
    if table.match.cancelled_at:
        score = replace(score, cancelled=True)
    elif score.missed:
        score = Score.final(msgspec.json.decode(table.match.result_json, type=Result))
    table.score_json = msgspec.json.encode(score).decode()
    table.save(update_fields=["score_json"])
    return score


def _place(tournament: Any, scores: dict[Any, Score]) -> None:
    team_of = dict(tournament.entrants.values_list("pk", "team"))
    rounds: dict[int, list[Any]] = {}
    having_played = set[int]()
    for table, score in scores.items():
        if table.round.counts:
            lineup = tuple(map(team_of.get, table.seats))
            rounds.setdefault(table.round_id, []).append((lineup, score))
            having_played.update(key for seat, key in enumerate(table.seats) if score.played(seat))
    standings = rank({*team_of.values()}, [*rounds.values()], same_cards=tournament.same_cards)
    rank_of = {standing.team: standing.rank for standing in standings}
    for entrant in tournament.entrants.exclude(place=None):
        if entrant.pk in having_played:
            entrant.place = rank_of[entrant.team]
        else:
            entrant.place = entrant.points = None
        entrant.save(update_fields=["place", "points"])


class Migration(migrations.Migration):
    dependencies = [("game", "0024_new_fields_and_plain_names")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
