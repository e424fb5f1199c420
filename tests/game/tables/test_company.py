import pytest

from accounts.actions.members import hide_online
from accounts.models import Member
from game.chat import actions as chat
from game.tables.actions import lobby, seating
from game.tables.company import company_for, usual_game
from game.tables.models import Kind
from tests.support.tables import make_move, running_table, waiting_table

pytestmark = pytest.mark.usefixtures("clock")

PUBLIC = {"kind": Kind.PUBLIC}


def seen_by(viewer):
    return [(each.named, each.has_seat) for each in company_for(viewer)]


def test_those_who_can_be_joined_come_first_and_no_private_table_shows(members, new_member):
    running_table(members[:1], stake=100, **PUBLIC)
    running_table(members[1:2], **PUBLIC)
    lobby.quick_play(members[2], "gommeli", 500)
    waiting_table(members[3:])
    for_gold, free, waiting = ([member] for member in members[:3])
    assert seen_by(new_member()) == [(waiting, True), (free, True), (for_gold, False)]
    assert seen_by(None) == [(free, True), (waiting, False), (for_gold, False)]
    assert seen_by(members[2]) == [(free, True), (for_gold, False)]
    assert [each.has_seat_next_match for each in company_for(members[2])] == [True, True]


def test_no_seat_is_shown_that_would_be_refused(members):
    lobby.quick_play(members[0], "ihaleli", 1000)
    make_move(running_table(members[1:3], **PUBLIC), 1, "leave")
    members[2].wallet.balance = 999
    assert [each.has_seat for each in company_for(members[2])] == [False, False]


def test_the_blocked_the_hidden_and_the_absent_are_not_named(members, clock):
    lobby.quick_play(members[0], "ihaleli", 500)
    chat.set_block(members[0], members[1].username, "block")
    hide_online(members[0], True)
    assert company_for(members[1]) == []
    assert [(each.named, each.size) for each in company_for(members[2])] == [([], 1)]
    clock.silent.add(members[0])
    clock.run(12)
    assert company_for(members[2]) == []


def test_the_account_remembers_the_game(members):
    assert usual_game(members[0]) == ("ihaleli", 0)
    seating.stand_up(lobby.quick_play(members[0], "gommeli", 1000).pk, members[0])
    member = Member.objects.get(pk=members[0].pk)
    assert usual_game(member) == ("gommeli", 1000)
    member.wallet.balance = 300
    assert usual_game(member) == ("gommeli", 250)
