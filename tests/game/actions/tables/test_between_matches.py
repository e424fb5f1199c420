from datetime import timedelta

import pytest

from accounts.actions.members import note_online
from game.actions.matches import play
from game.actions.tables import lobby, rematch, seating
from game.engine.live.commands import AddSalt
from game.models import Kind, Status, Table
from game.updates import snapshot
from tests.support.gold import balance
from tests.support.tables import (
    finished_table,
    fresh,
    play_deal,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("clock")


def test_a_rematch_keeps_the_seats_and_has_fresh_secrets_and_salts(members):
    table = finished_table(members[:3])
    first = state_of(table)
    for member in members[:3]:
        assert fresh(table).status == Status.FINISHED
        rematch.accept(table.pk, member)
    second = state_of(fresh(table))
    assert sitters(table) == [*members[:3], "bot"]
    assert (second.terms, second.salts) == (first.terms, (None, None, None, ""))
    assert set(second.secrets).isdisjoint(first.secrets)


def test_the_seats_of_those_who_do_not_accept_open_up(members, new_member, clock):
    table = finished_table(members)
    for member in members[2:]:
        rematch.accept(table.pk, member)
    with refused("rematch_pending"):
        lobby.join(table.pk, new_member())
    seating.stand_up(table.pk, members[0])
    clock.run(29)
    assert fresh(table).status == Status.FINISHED
    clock.run(1)
    assert (fresh(table).status, fresh(table).host) == (Status.WAITING, members[2])
    assert sitters(table) == [None, None, *members[2:]]
    with refused("no_rematch"):
        rematch.accept(table.pk, members[1])


def test_an_offer_ends_when_its_maker_goes(members, clock):
    table = finished_table(members)
    rematch.accept(table.pk, members[0])
    seating.stand_up(table.pk, members[0])
    clock.run(40)
    assert sitters(table) == [None, *members[1:]]


def test_there_is_no_rematch_during_a_match(members):
    with refused("no_rematch"):
        rematch.accept(running_table(members).pk, members[0])


def test_a_seat_given_up_after_a_match_can_be_taken(members, new_member):
    table, newcomer = finished_table(members), new_member()
    seating.stand_up(table.pk, members[1])
    lobby.join(table.pk, newcomer)
    for member in (members[0], *members[2:]):
        rematch.accept(table.pk, member)
    assert (fresh(table).status, sitters(table)[1]) == (Status.PLAYING, newcomer)


@pytest.mark.parametrize("sits_in_time", [True, False])
def test_a_late_friend_is_shown_and_gets_a_bots_seat_in_the_next_match(members, sits_in_time):
    host, friend = members[:2]
    table = running_table([host], length=1)
    seating.wait_for_seat(table.pk, friend)
    note_online([friend.pk])
    assert snapshot(table.code).table.view.next_up == [friend.username]
    play_deal(table)
    if sits_in_time:
        lobby.join(table.pk, friend)
    rematch.accept(table.pk, host)
    if not sits_in_time:
        assert fresh(table).status == Status.WAITING
        seating.start(table.pk, host, lobby.join(table.pk, friend).version)
    assert (fresh(table).status, sitters(table)) == (Status.PLAYING, [host, friend, "bot", "bot"])
    assert snapshot(table.code).table.view.next_up == []


def test_nobody_sits_or_waits_at_a_solo_table(members):
    table = finished_table(members[:1], kind=Kind.PRACTICE)
    for ask in (lobby.join, seating.wait_for_seat):
        with refused("table_full"):
            ask(table.pk, members[1])


def test_changing_partners_goes_through_every_pairing(members):
    table, partners = finished_table(members, mode="kozmaca-partners"), set()
    for _ in range(3):
        for member in members:
            rematch.accept(table.pk, member, new_partners=member == members[3])
        partners.add(sitters(table)[2])
        table = fresh(table)
        for seat in range(4):
            play.submit(table.match_id, AddSalt(seat, f"{seat:032x}"))
        play_deal(table)
    assert partners == set(members[1:])


def test_for_gold_everyone_is_asked_again_about_new_partners(members):
    table = finished_table(members, mode="kozmaca-partners", stake=100)
    for member in members:
        rematch.accept(table.pk, member, new_partners=member == members[3])
    assert (fresh(table).status, sitters(table)) == (Status.FINISHED, members)


def test_a_game_without_partners_has_none_to_change(members):
    with refused("no_partners"):
        rematch.accept(finished_table(members).pk, members[0], new_partners=True)


def test_a_rematch_stakes_nothing_for_one_who_accepted_and_went(members, clock):
    table = finished_table(members, stake=100, kind=Kind.PUBLIC)
    before = list(map(balance, members))
    rematch.accept(table.pk, members[0])
    clock.silent.add(members[0])
    clock.run(12)
    for member in members[1:]:
        rematch.accept(table.pk, member)
    clock.run(4)
    assert (fresh(table).status, list(map(balance, members))) == (Status.WAITING, before)
    clock.silent.clear()
    clock.run(2)
    assert fresh(table).status == Status.PLAYING


def test_nor_does_the_host_or_the_end_of_an_outage(members, clock):
    table = waiting_table(members[:3], stake=100, kind=Kind.PUBLIC)
    clock.silent.add(members[1])
    clock.run(12)
    assert [seat.absent for seat in snapshot(table.code).table.view.seats[:2]] == [False, True]
    with refused("not_all_here"):
        seating.start(table.pk, members[0], fresh(table).version)
    lobby.join(table.pk, members[3])
    clock.jump(3600)
    clock.run(4)
    assert (sitters(table), list(map(balance, members))) == (members, [2500] * 4)


def test_at_a_public_table_a_silent_members_seat_is_freed_after_a_minute(members, clock):
    table = waiting_table(members[:2], kind=Kind.PUBLIC)
    clock.silent.add(members[1])
    clock.run(60)
    assert sitters(table)[1] == members[1]
    clock.run(2)
    assert sitters(table)[1] is None


@pytest.mark.parametrize(("kind", "keeps_seat"), [(Kind.PUBLIC, False), (Kind.PRIVATE, True)])
def test_a_host_who_is_away_inviting_stays_host_for_seven_minutes(members, clock, kind, keeps_seat):
    host, friend = members[:2]
    table = waiting_table([host], kind=kind)
    clock.silent.add(host)
    clock.run(90)
    lobby.join(table.pk, friend)
    assert lobby.quick_play(members[2], "ihaleli") != table
    clock.run(7 * 60 - 90)
    assert (sitters(table)[:2], fresh(table).host) == ([host, friend], host)
    clock.run(2)
    assert (host in sitters(table), fresh(table).host) == (keeps_seat, friend)


def test_quick_plays_host_is_waited_for_only_while_alone(members, clock):
    table = lobby.quick_play(members[0], "ihaleli", 100)
    clock.silent.add(members[0])
    clock.run(90)
    lobby.join(table.pk, members[1])
    clock.run(2)
    assert sitters(table)[:2] == [None, members[1]]


def test_a_table_stays_while_its_host_is_there_and_closes_once_all_have_gone(members, clock):
    table = waiting_table(members[:1])
    Table.objects.update(changed_at=table.changed_at - timedelta(hours=1))
    clock.run(2)
    assert fresh(table).status == Status.WAITING
    table.seats.update(seen_at=table.changed_at - timedelta(minutes=15))
    clock.silent.add(members[0])
    clock.run(2)
    assert (fresh(table).status, sitters(table)) == (Status.CLOSED, [None] * 4)
