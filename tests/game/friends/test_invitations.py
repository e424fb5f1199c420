import pytest

from game.chat import actions as chat
from game.friends import actions as friends
from game.inbox import actions as inbox
from game.tables.actions import lobby, seating
from game.tables.models import Kind, Table
from tests.support.friends import befriend
from tests.support.tables import finished_table, refused, running_table, sitters, waiting_table


@pytest.fixture
def pair(members, clock):
    befriend(*members[:2])
    return members[:2]


def calls(member):
    return [notice.about for notice in member.notices.alerting().standing()]


def test_one_without_a_table_opens_a_private_one_with_their_last_game_and_no_stake(pair):
    host, friend = pair
    last = waiting_table([host], mode="gommeli", kind=Kind.PUBLIC, stake=100, chosen_by=host)
    seating.stand_up(last.pk, host)
    table = friends.invite(host, friend)
    assert (table.mode, table.length, table.kind, table.stake) == ("gommeli", 3, "private", 0)
    assert friends.invite(host, friend) == table
    assert calls(friend) == [table.code]
    for _ in range(2):
        friends.accept_invitation(friend, table.code)
    assert sitters(table) == [host, friend, None]


@pytest.mark.parametrize(
    "sit", [lambda host: lobby.practise(host, "ihaleli"), lambda host: finished_table([host])]
)
def test_a_solo_or_finished_table_gives_way_to_a_new_one(pair, sit):
    old = sit(pair[0])
    table = friends.invite(*pair)
    assert (table != old, table.status) == (True, "waiting")


def test_only_a_friend_is_invited_and_a_refusal_opens_no_table(members):
    friends.ask(*members[:2])
    with refused("not_friends"):
        friends.invite(*members[:2])
    assert not Table.objects.exists()


def test_nobody_is_invited_to_a_full_table_or_across_a_block(pair, members, new_member):
    host, friend = pair
    table = waiting_table([host, members[2]], mode="gommeli")
    chat.set_block(friend, members[2].username, "block")
    with refused("no_seat_to_offer"):
        friends.invite(host, friend)
    chat.set_block(friend, members[2].username, None)
    lobby.join(table.pk, new_member())
    with refused("no_seat_to_offer"):
        friends.invite(host, friend)


def test_one_who_has_seen_an_invitation_has_a_minutes_peace(pair, clock):
    host, friend = pair
    friends.invite(host, friend)
    inbox.mark_read(friend, [friend.notices.get().pk])
    assert calls(friend) == []
    with refused("invited_just_now"):
        friends.invite(host, friend)
    clock.jump(61)
    table = friends.invite(host, friend)
    assert calls(friend) == [table.code]


@pytest.mark.parametrize("end", ["time", "leaving", "removing", "blocking"])
def test_an_invitation_ends(pair, clock, end):
    host, friend = pair
    table = friends.invite(host, friend)
    {
        "time": lambda: clock.jump(601),
        "leaving": lambda: seating.stand_up(table.pk, host),
        "removing": lambda: friends.remove(host, friend),
        "blocking": lambda: chat.set_block(friend, host.username, "block"),
    }[end]()
    assert not friend.notices.standing().exists()


def test_accepting_gives_up_a_waiting_seat_but_never_a_match_with_others(pair, members):
    host, friend = pair
    table = waiting_table([host])
    waiting_table([friend])
    friends.accept_invitation(friend, table.code)
    assert sitters(table)[:2] == [host, friend]

    match = running_table(members[2:])
    with refused("already_seated"):
        friends.accept_invitation(members[2], table.code)
    assert members[2] in sitters(match)


def test_a_refused_seat_costs_nobody_their_own(pair, members):
    host, friend = pair
    full, own = waiting_table([host, *members[2:]], mode="gommeli"), waiting_table([friend])
    with refused("table_full"):
        friends.accept_invitation(friend, full.code)
    assert friend in sitters(own)


def test_during_a_private_match_the_friend_waits_for_the_next(pair):
    host, friend = pair
    table = running_table([host])
    friends.accept_invitation(friend, friends.invite(host, friend).code)
    assert list(table.next_up.all()) == [friend]
