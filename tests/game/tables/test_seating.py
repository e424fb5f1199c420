import pytest

from game.tables.actions import lobby, seating
from game.tables.models import Kind, Status, Table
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


def test_members_choose_and_change_seats_and_bots_fill_the_rest(members):
    host, friend = members[:2]
    table = waiting_table([host, friend], mode="kozmaca-partners", options={"strict": True})
    with refused("seat_taken"):
        lobby.join(table.pk, friend, 0)
    table = lobby.join(table.pk, friend, 2)
    seating.start(table.pk, host, table.version)
    assert sitters(table) == [host, "bot", friend, "bot"]
    state = state_of(fresh(table))
    assert (state.terms.game.partners, state.terms.game.strict) == (True, True)
    assert state.salts == (None, "", None, "")


def test_the_host_adds_and_removes_bots_and_a_removed_member_stays_out(members):
    host, guest = members[:2]
    table = waiting_table([host, guest])
    seating.add_bot(table.pk, host, 3)
    assert sitters(table) == [host, guest, None, "bot"]
    for position in (3, 1):
        seating.clear_seat(table.pk, host, position, fresh(table).version)
    assert sitters(table) == [host, None, None, None]
    with refused("barred"):
        lobby.join(table.pk, guest)


def test_only_the_host_arranges_the_table_and_only_before_the_start(members):
    table = waiting_table(members[:2])
    arrangements = [
        lambda member: seating.add_bot(table.pk, member, 2),
        lambda member: seating.clear_seat(table.pk, member, 0, fresh(table).version),
        lambda member: seating.start(table.pk, member, fresh(table).version),
    ]
    for arrange in arrangements:
        with refused("not_host"):
            arrange(members[1])
    seating.start(table.pk, members[0], table.version)
    for arrange in arrangements:
        with refused("already_started"):
            arrange(members[0])


def test_the_role_passes_to_the_longest_seated_and_the_last_to_go_closes_the_table(members):
    table = waiting_table(members[:3])
    seating.add_bot(table.pk, members[0], 3)
    seating.stand_up(table.pk, members[0])
    lobby.join(table.pk, members[2], 0)
    assert fresh(table).host == members[1]
    for member in members[1:3]:
        seating.stand_up(table.pk, member)
    assert (fresh(table).status, sitters(table)) == (Status.CLOSED, [None] * 4)
    with refused("table_closed"):
        lobby.join(table.pk, members[0])


def test_a_public_table_starts_when_it_fills_and_a_private_one_waits_for_its_host(new_member):
    public, private = (
        waiting_table([new_member() for _ in range(4)], kind=kind)
        for kind in (Kind.PUBLIC, Kind.PRIVATE)
    )
    assert (public.status, private.status) == (Status.PLAYING, Status.WAITING)


def test_a_full_public_table_starts_by_itself_only_once_everyone_is_there(members, clock):
    table = waiting_table(members[:3], kind=Kind.PUBLIC)
    clock.silent.add(members[1])
    clock.run(20)
    assert lobby.join(table.pk, members[3]).status == Status.WAITING
    clock.run(4)
    assert fresh(table).status == Status.WAITING
    clock.silent.clear()
    clock.run(2)
    assert fresh(table).status == Status.PLAYING


def test_the_host_swaps_and_shuffles_the_seats_of_a_full_table(members):
    table = waiting_table(members)
    lobby.join(table.pk, members[0], 1)
    assert sitters(table) == [members[1], members[0], *members[2:]]
    with refused("not_host"):
        seating.shuffle_seats(table.pk, members[1])
    seatings = set()
    for _ in range(10):
        seating.shuffle_seats(table.pk, members[0])
        seatings.add(tuple(sitters(table)))
    assert len(seatings) > 1
    assert all(set(each) == set(members) for each in seatings)


@pytest.mark.parametrize("seated_at", [waiting_table, running_table])
def test_a_member_sits_at_one_table_at_a_time(members, seated_at):
    own = seated_at(members[:1])
    other = waiting_table(members[1:2], kind=Kind.PUBLIC)
    for attempt in (
        lambda: lobby.join(other.pk, members[0]),
        lambda: lobby.quick_play(members[0], "ihaleli"),
        lambda: lobby.practise(members[0], "ihaleli"),
    ):
        with refused("already_seated"):
            attempt()
    assert set(Table.objects.all()) == {own, other}


def test_practice_and_a_finished_match_give_way_to_a_new_seat(members):
    finished = finished_table(members[:2])
    practice = lobby.practise(members[0], "kozmaca")
    assert sitters(finished) == [None, members[1], "bot", "bot"]
    assert (practice.status, practice.length, practice.spectators) == (Status.PLAYING, 1, False)

    friends = waiting_table(members[2:])
    with refused("seat_taken"):
        lobby.join(friends.pk, members[0], 0)
    assert sitters(practice)[0] == members[0]
    lobby.join(friends.pk, members[0])
    assert state_of(practice).put_down


def test_quick_play_picks_the_fullest_attended_public_table_of_the_game(new_member, clock):
    def table(size, **settings):
        settings = {"kind": Kind.PUBLIC, "mode": "kozmaca", "quick": True, **settings}
        return waiting_table([new_member() for _ in range(size)], **settings)

    newcomer = new_member()
    deserted = table(3, quick=False)
    clock.silent.update(sitters(deserted)[:3])
    clock.run(20)
    table(3, kind=Kind.PRIVATE)
    table(3, mode="kozmaca-partners")
    table(3).barred.add(newcomer)
    full = table(3)
    seating.add_bot(full.pk, full.host, 3)
    table(1)
    best = table(2)
    table(2)
    assert lobby.quick_play(newcomer, "kozmaca") == best


def test_quick_play_opens_a_table_when_there_is_none_and_solo_is_a_way_out(members):
    table = lobby.quick_play(members[0], "kozmaca-partners")
    assert (table.mode, table.kind, table.host) == ("kozmaca-partners", Kind.PUBLIC, members[0])
    assert lobby.quick_play(members[1], "kozmaca-partners") == table
    solo = lobby.go_solo(table, members[1])
    assert (solo.terms, sitters(solo)) == (table.terms, [members[1], "bot", "bot", "bot"])
    assert sitters(table) == [members[0], None, None, None]
