"""Ranks, the podium and the exports."""

import csv
import io
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from game.chat.models import ChatLine
from game.engine.tournament.ranking import Score
from game.matches.actions import settle
from game.pictures import Canvas
from game.tables.actions import departure
from game.tournaments.actions import entrants, lifecycle, organising, rounds
from game.tournaments.models import Entrant, RoundTable, Tournament
from game.tournaments.views.exports import Step, podium_picture
from tests.support.clubs import new_club, planned_evening
from tests.support.pages import words
from tests.support.tables import running_table
from tests.support.tournaments import (
    board_of,
    finished_tournament,
    play_round,
    running_matches,
    started_tournament,
)


@pytest.fixture
def written(monkeypatch):
    """What pictures say, and where. They are drawn all the same."""
    texts, write = [], Canvas.write

    def note(canvas, text, centre, *rest):
        texts.append((text, centre))
        write(canvas, text, centre, *rest)

    monkeypatch.setattr(Canvas, "write", note)
    return texts


def ended_with(points, organiser, members):
    """By the order of `members`."""
    tournament = finished_tournament(organiser, members, name=str(points))
    table, of = RoundTable.objects.get(), dict(zip(members, points, strict=True))
    table.set_score(Score((tuple(of[Entrant.objects.get(pk=key).member] for key in table.seats),)))
    table.save()
    with lifecycle.changing(tournament.pk) as locked:
        lifecycle.finish(locked)
    return tournament


@pytest.mark.parametrize(
    ("points", "ranks"),
    [
        ((50, 40, 20, 20), (1, 2, 3, 3)),
        ((50, 50, 20, 10), (1, 1, 3)),
        ((50, 20, 20, 20), (1, 2, 2, 2)),
        ((30, 30, 30, 30), (1, 1, 1, 1)),
    ],
)
def test_all_who_share_a_rank_share_its_step(
    browser_of, organiser, members, written, points, ranks
):
    path = ended_with(points, organiser, members).get_absolute_url()
    on_it = list(zip(ranks, (member.username for member in members), points, strict=False))
    page = browser_of(None).get(path)
    assert page.context["outcome"].split("\n")[1:-1] == [f"{r}. {n} ({p})" for r, n, p in on_it]
    steps = page.text.partition('class="podium"')[2].partition("</ol>")[0].split("<li data-rank=")
    assert len(steps[1:]) == len({*ranks})
    browser_of(None).get(f"{path}podium.png")
    column = {text: x for text, (x, _) in written}
    for rank, name, _ in on_it:
        assert [step[1] for step in steps if f">{name}<" in step] == [str(rank)]
        assert [x for text, x in column.items() if name in text.split(", ")] == [column[str(rank)]]


def test_the_picture_has_room_for_a_whole_field_on_one_step(written):
    teams = [[f"Oyuncu{number}", f"Eş{number}"] for number in range(100)]
    podium_picture("Cuma", "Eşli", [Step(1, "50", teams)])
    rows = [(text, y) for text, (_, y) in written if "Oyuncu" in text]
    assert sum(text.count(" + ") for text, _ in rows) == 100
    assert all(175 < y < 336 for _, y in rows), "between the titles and the step"


@pytest.fixture
def with_an_absentee(organiser, members):
    """A club's evening of one round, which the first of the members spent at another table."""
    club = new_club(organiser)
    evening = planned_evening(club)
    for member in members:
        entrants.join(evening.pk, member)
    running_table(members[:1])
    rounds.start(evening.pk, organiser)
    organising.tell_all(evening.pk, organiser, "Çay")
    play_round(evening)
    return club, evening


def test_one_who_never_sat_down_has_no_rank_and_nothing_in_the_season(
    browser_of, with_an_absentee, members
):
    (club, evening), browser, name = with_an_absentee, browser_of(None), members[0].username
    path = evening.get_absolute_url()
    last = browser.get(f"{path}standings.json").json()["standings"][-1]
    assert (last["name"], last["rank"], last["missed"]) == (name, None, 1)
    assert f"\r\n;{name};" in browser.get(f"{path}standings.csv").text
    for page in ("", "tv/", "print/"):
        assert f"\N{EN DASH} {name}" in words(browser.get(path + page))
    season = browser.get(club.get_absolute_url()).context["lines"]
    assert {member for _, member in season} == {*members[1:]}
    assert max(line.points for line, _ in season) <= 3


def test_the_upgrade_mends_what_the_last_release_stored(with_an_absentee, members):
    def stored():
        return list(Entrant.objects.order_by("pk").values_list("place", "points"))

    right, table = stored(), RoundTable.objects.get()
    score, wronged = table.score, Entrant.objects.get(member=members[1])
    table.set_score(Score(score.points, (), (*score.missed, table.seats.index(wronged.pk))))
    table.save()
    Entrant.objects.filter(member=members[0]).update(place=3, points=20)
    Entrant.objects.filter(pk=wronged.pk).update(place=4)
    ChatLine.objects.filter(text="Çay").update(deleted=True)

    migration = import_module("game.migrations.0026_places_of_those_who_played")
    migration.mend(apps, connection.schema_editor())

    assert (stored(), right[0], RoundTable.objects.get().score) == (right, (None, None), score)
    assert Tournament.objects.get().notice_deleted


def test_of_a_pair_only_the_one_who_played_is_placed(organiser, members):
    settings = {"mode": "kozmaca-partners", "fixed_pairs": True, "round_count": 1}
    tournament = started_tournament(organiser, members, **settings)
    departure.vacate_seat(members[0])
    play_round(tournament)
    assert [entrant.place for entrant in board_of(tournament).playing] == [None, 2, 1, 1]


def test_a_cancelled_match_places_nobody(browser_of, organiser, members):
    tournament = started_tournament(organiser, members, round_count=1)
    settle.cancel(running_matches(tournament)[0].pk)
    play_round(tournament)
    assert {entrant.place for entrant in board_of(tournament).playing} == {None}
    assert "This tournament has ended" in words(browser_of(None).get(tournament.get_absolute_url()))


@pytest.mark.parametrize("language", ["tr", "en"])
def test_a_csvs_separators_go_together_in_any_language(client, organiser, members, language):
    tournament = finished_tournament(organiser, members, mode="gommeli", same_cards=True)
    path = f"{tournament.get_absolute_url()}standings.csv"
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for query, delimiter, decimal in (("", ";", ","), ("?separator=comma", ",", ".")):
        text = client.get(path + query).content.decode("utf-8-sig")
        _, *rows = csv.reader(io.StringIO(text), delimiter=delimiter)
        assert {row[2] for row in rows} <= {f"{whole}{decimal}0" for whole in (0, 50, 100)}
    link = {"tr": path, "en": f"{path}?separator=comma"}[language]
    assert f'href="{link}"' in client.get(tournament.get_absolute_url()).text
