from datetime import timedelta
from itertools import combinations

import pytest

from accounts.actions import blocks, guests
from accounts.actions.members import note_online
from game.engine.live.clock import Pace
from game.engine.live.commands import AddSalt, SetPace
from game.matches.actions import play
from game.sockets.updates import snapshot
from game.tables.actions import lobby, rematch, seating
from game.tables.models import Kind, Status, Table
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


def test_a_friend_in_the_queue_keeps_their_place_when_the_host_starts(members):
    host, friend = members[:2]
    table = waiting_table([host], length=1)
    for position in (1, 2, 3):
        seating.add_bot(table.pk, host, position)
    seating.wait_for_seat(table.pk, friend)
    seating.start(table.pk, host, fresh(table).version)
    assert snapshot(table.code).table.view.next_up == [friend.username]


def test_the_queue_loses_those_who_have_gone_play_elsewhere_or_are_blocked(new_member, clock):
    host, dozing, gone, elsewhere, blocked = (new_member() for _ in range(5))
    table = finished_table([host])
    for member in (dozing, gone, elsewhere, blocked):
        seating.wait_for_seat(table.pk, member)
    for member in (gone, dozing):
        note_online([member.pk])
        clock.jump(10 * 60)
    note_online([elsewhere.pk, blocked.pk])
    waiting_table([elsewhere])
    blocks.set_block(host, blocked, "block")
    rematch.accept(table.pk, host)
    assert (fresh(table).status, list(table.next_up.all())) == (Status.PLAYING, [dozing])


@pytest.mark.parametrize("kind", [Kind.PRIVATE, Kind.PUBLIC])
def test_a_guest_who_is_signing_up_keeps_their_seat_for_a_quarter_hour(members, clock, kind):
    host, guest = members[0], guests.create()
    table = finished_table([host, guest, members[1]], kind=kind)
    seating.keep_seat(guest)
    clock.silent.add(guest)
    rematch.accept(table.pk, host)
    clock.run(90)
    assert (fresh(table).status, sitters(table)) == (Status.WAITING, [host, guest, None, "bot"])
    assert snapshot(table.code).table.view.seats[1].signing_up
    clock.run(14 * 60)
    assert guest not in sitters(table)


def test_no_rematch_starts_by_itself_while_a_guest_signs_up(members, clock):
    table = finished_table([members[0], guest := guests.create()])
    seating.keep_seat(guest)
    rematch.accept(table.pk, members[0])
    clock.run(32)
    assert (fresh(table).status, sitters(table)[1]) == (Status.WAITING, guest)


def test_after_a_match_the_host_alone_may_remove_a_member(members):
    host, unwanted, friend = members[:3]
    table = finished_table(members[:3])
    with refused("not_host"):
        seating.clear_seat(table.pk, friend, 1, table.version)
    for member in (host, friend):
        rematch.accept(table.pk, member)
    seating.clear_seat(table.pk, host, 1, fresh(table).version)
    assert (fresh(table).status, sitters(table)[:3]) == (Status.WAITING, [host, None, friend])
    with refused("barred"):
        lobby.join(table.pk, unwanted)


def test_playing_again_keeps_the_bots_speed(members):
    table = lobby.practise(members[0], "ihaleli")
    play.submit(table.match_id, AddSalt(0, "0" * 32))
    play.steer_solo(table.match_id, SetPace(Pace.FAST))
    play_deal(table)
    rematch.accept(table.pk, members[0])
    assert fresh(table).match_id != table.match_id
    assert state_of(fresh(table)).pace == Pace.FAST


@pytest.mark.parametrize("seats", list(combinations(range(4), 2)))
def test_changing_partners_joins_two_rivals_among_bots_and_parts_two_partners(members, seats):
    host, friend = members[:2]
    table = waiting_table([host], mode="kozmaca-partners", length=1)
    lobby.join(table.pk, host, seats[0])
    seating.start(table.pk, host, lobby.join(table.pk, friend, seats[1]).version)
    table = fresh(table)
    for seat in seats:
        play.submit(table.match_id, AddSalt(seat, f"{seat:032x}"))
    play_deal(table)
    for member in (host, friend):
        rematch.accept(table.pk, member, new_partners=True)
    are_partners = abs(sitters(table).index(host) - sitters(table).index(friend)) == 2
    assert are_partners == (seats[1] - seats[0] != 2)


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
