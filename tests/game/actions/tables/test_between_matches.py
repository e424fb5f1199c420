import pytest

from game.actions.tables import lobby, rematch, seating
from game.models import Kind, Status
from tests.support.tables import (
    finished_table,
    fresh,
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
    seating.stand_up(table.pk, members[0])
    clock.run(29)
    with refused("rematch_pending"):
        lobby.join(table.pk, new_member())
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


def test_at_a_public_table_a_silent_members_seat_is_freed_after_a_minute(members, clock):
    table = waiting_table(members[:2], kind=Kind.PUBLIC)
    clock.silent.add(members[0])
    clock.run(60)
    assert sitters(table)[0] == members[0]
    clock.run(2)
    assert (sitters(table)[0], fresh(table).host) == (None, members[1])


def test_a_private_table_keeps_a_silent_hosts_seat_but_not_the_role(members, clock):
    table = waiting_table(members[:1])
    clock.silent.add(members[0])
    clock.run(70)
    assert fresh(table).host == members[0]
    lobby.join(table.pk, members[1])
    clock.run(2)
    assert (sitters(table)[:2], fresh(table).host) == (members[:2], members[1])
    clock.run(15 * 60 - 70)
    assert sitters(table)[:2] == [None, members[1]]


def test_a_table_where_nothing_happens_closes_even_with_its_page_open(members, clock):
    table = waiting_table(members[:2])
    clock.run(30 * 60)
    assert fresh(table).status == Status.WAITING
    clock.run(2)
    assert (fresh(table).status, sitters(table)) == (Status.CLOSED, [None] * 4)
