import pytest
from django.test import Client

from accounts.models import StaffAction
from game.matches.models import Match
from game.refusals import TableReason
from game.tables.actions import arranged, lobby, rematch, seating
from game.tables.models import Competition, Status, Table
from tests.support.gold import assert_books_balance, balance
from tests.support.pages import words
from tests.support.tables import (
    finished_table,
    fresh,
    play_deal,
    refused,
    running_table,
    waiting_table,
)


@pytest.fixture
def switch(operator):
    return lambda way: operator.post("/staff/site/pause/", {"paused": way})


def test_a_running_match_ends_and_the_operator_is_told(operator, switch, members):
    table = running_table(members, length=1, stake=100)
    switch("on")
    switch("on")
    assert "Matches under way: 1" in words(operator.get("/staff/site/notices/"))
    play_deal(table)
    assert "You can stop the site now" in words(operator.get("/staff/site/notices/"))
    assert StaffAction.objects.get().deed == "pause"
    assert_books_balance()


@pytest.mark.parametrize("path", ["/play/quick/", "/play/practice/", "/tables/new/"])
def test_each_way_to_a_new_table_says_why_not(switch, path):
    switch("on")
    form = {"mode": "ihaleli", "length": 3, "kind": "private"}
    page = words(Client(headers={"accept-language": "en"}).post(path, form, follow=True))
    assert "so no new match can start" in page
    assert "Maintenance is coming" in page
    assert not Table.objects.exists()


def test_asking_for_another_solo_match_does_not_end_the_one_under_way(switch, members):
    table = lobby.practise(members[0], "ihaleli")
    switch("on")
    with refused(TableReason.PAUSED):
        lobby.practise(members[0], "gommeli")
    assert fresh(table).status == Status.PLAYING


def test_a_host_is_refused_and_one_who_goes_solo_keeps_their_seat(switch, members):
    table = waiting_table(members[:2])
    switch("on")
    with refused(TableReason.PAUSED):
        seating.start(table.pk, members[0], table.version)
    with refused(TableReason.PAUSED):
        lobby.go_solo(table, members[1])
    assert table.seats.count() == 2


def test_tables_that_would_start_by_themselves_wait_until_it_is_over(
    switch, members, new_member, clock
):
    quick = lobby.quick_play(new_member(), "gommeli")
    filling = waiting_table(members[:3], kind="public", stake=100)
    switch("on")
    lobby.join(filling.pk, members[3])
    clock.run(20)
    assert (Match.objects.count(), balance(members[0])) == (0, 2500)
    switch("off")
    clock.run(2)
    assert {fresh(table).status for table in (quick, filling)} == {Status.PLAYING}


def test_a_rematch_is_refused_and_one_that_was_agreed_waits(switch, members):
    table = finished_table(members[:2])
    rematch.accept(table.pk, members[0])
    switch("on")
    with refused(TableReason.PAUSED):
        rematch.accept(table.pk, members[1])
    seating.stand_up(table.pk, members[1])
    seating.add_bot(table.pk, members[0], 1)
    assert (fresh(table).status, Match.objects.count()) == (Status.WAITING, 1)


@pytest.mark.parametrize("competition", Competition)
def test_the_site_arranges_no_table(switch, members, competition):
    switch("on")
    with refused(TableReason.PAUSED):
        arranged.start_table({0: members[0]}, competition=competition)
    assert not Table.objects.exists()
