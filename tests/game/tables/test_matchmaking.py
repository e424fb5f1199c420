import pytest

from game.chat import actions as chat
from game.engine.games import MODES
from game.engine.live.commands import DealNow
from game.matches.actions import play
from game.matches.models import Match
from game.sockets.updates import snapshot
from game.tables.actions import lobby, matchmaking, seating
from game.tables.models import Kind, Status, Table
from tests.support.gold import balance
from tests.support.tables import (
    fresh,
    make_move,
    play_deal,
    refused,
    running_table,
    sitters,
    state_of,
    waiting_table,
)

pytestmark = pytest.mark.usefixtures("clock")

PUBLIC = {"kind": Kind.PUBLIC}


@pytest.mark.parametrize("mode", MODES)
def test_without_gold_quick_play_starts_within_ten_seconds(members, clock, mode):
    table = lobby.quick_play(members[0], mode)
    clock.run(4)
    assert lobby.quick_play(members[1], mode) == table
    assert fresh(table).status == Status.WAITING
    clock.run(4)
    assert fresh(table).status == Status.PLAYING
    assert sitters(table) == members[:2] + ["bot"] * (MODES[mode].seats - 2)


def test_also_at_a_hosts_own_table_but_never_for_gold(members, clock):
    hosted = waiting_table(members[:1], **PUBLIC)
    for_gold = lobby.quick_play(members[1], "ihaleli", 100)
    clock.run(20)
    assert {fresh(hosted).status, fresh(for_gold).status} == {Status.WAITING}
    assert lobby.quick_play(members[2], "ihaleli") == hosted
    clock.run(8)
    assert (fresh(hosted).status, fresh(for_gold).status) == (Status.PLAYING, Status.WAITING)


def test_a_second_tap_leads_to_the_same_table(members):
    assert lobby.quick_play(members[0], "gommeli") == lobby.quick_play(members[0], "gommeli")


def test_a_newcomer_gets_a_bots_seat_and_hand_and_the_record_keeps_the_bot(members):
    table = running_table(members[:1], length=3, **PUBLIC)
    assert lobby.quick_play(members[1], "ihaleli") == table
    lobby.join(table.pk, members[2], 3)
    assert sitters(table) == [members[0], members[1], "bot", members[2]]
    state = state_of(table)
    assert [player.control for player in state.players] == ["member", "member", "bot", "member"]
    assert state.began_as_bots == (1, 2, 3)
    _, frame = snapshot(table.code).frames_for(members[1].pk)
    assert all(f'"{card}"' in frame for card in state.match.deal.hands[1])


def test_nobody_holds_two_seats_in_one_match(members):
    table = running_table(members[:2], **PUBLIC)
    with refused("already_started"):
        lobby.join(table.pk, members[1], 2)
    make_move(table, 1, "leave")
    with refused("already_played"):
        lobby.join(table.pk, members[1])
    with refused("seat_taken"):
        lobby.join(table.pk, members[2], 1)  # That bot did not begin the match.
    assert lobby.quick_play(members[1], "ihaleli") != table
    assert sitters(table) == [members[0], None, "bot", "bot"]


@pytest.mark.parametrize("choices", [{}, {"kind": Kind.PRACTICE}, PUBLIC | {"stake": 100}])
def test_other_tables_keep_their_bots(members, choices):
    table = running_table(members[:1], **choices)
    with refused("already_started"):
        lobby.join(table.pk, members[1])
    assert lobby.quick_play(members[1], "ihaleli", table.stake) != table


def test_quick_play_passes_over_a_last_deal(members):
    table = running_table(members[:1], length=2, **PUBLIC)
    play_deal(table)
    play.submit(table.match_id, DealNow())
    assert lobby.quick_play(members[1], "ihaleli") != table


@pytest.mark.parametrize(
    ("make", "size", "stake"), [(waiting_table, 3, 100), (running_table, 1, 0)]
)
def test_a_blocked_member_gets_no_seat_at_the_blockers_table(members, make, size, stake):
    table = make(members[:size], stake=stake, **PUBLIC)
    chat.set_block(members[0], members[3].username, "block")
    with refused("unwelcome"):
        lobby.join(table.pk, members[3])
    assert lobby.quick_play(members[3], "ihaleli", stake) != table
    assert balance(members[0]) == 2500


def test_half_empty_tables_merge_with_partners_kept_and_the_link_leads_on(members, clock):
    settings = PUBLIC | {"mode": "kozmaca-partners", "stake": 100}
    older, newer = waiting_table(members[:2], **settings), waiting_table(members[2:], **settings)
    lobby.join(older.pk, members[1], 2)
    lobby.join(newer.pk, members[3], 2)
    clock.run(14)
    assert fresh(newer).status == Status.WAITING
    clock.run(2)
    assert sitters(older) == [members[0], members[2], members[1], members[3]]
    assert (fresh(older).status, fresh(newer).status) == (Status.PLAYING, Status.CLOSED)
    assert snapshot(newer.code).table.view.moved_to == older.get_absolute_url()


@pytest.mark.parametrize("obstacle", ["rules", "private", "block", "barred", "away", "bot"])
def test_tables_that_stay_apart(members, clock, obstacle):
    first = waiting_table(members[:2], **PUBLIC)
    settings = {"rules": {"options": {"break_trumps": False}}, "private": {"kind": Kind.PRIVATE}}
    second = waiting_table(members[2:3], **PUBLIC | settings.get(obstacle, {}))
    if obstacle == "block":
        chat.set_block(members[2], members[1].username, "block")
    elif obstacle == "barred":
        first.barred.add(members[2])
    elif obstacle == "away":
        clock.silent.add(members[2])
    elif obstacle == "bot":
        seating.add_bot(second.pk, members[2], 1)
    clock.run(40)
    assert (sitters(first), sitters(second)[0]) == ([*members[:2], None, None], members[2])


def practising_for_gold(member):
    return lobby.go_solo(lobby.quick_play(member, "gommeli", 500), member)


def has_alert(solo):
    return snapshot(solo.code).table.view.call_ends_in is not None


def test_those_who_practise_are_counted_and_called_and_staked_only_once_seated(members, clock):
    solos = [practising_for_gold(member) for member in members[:2]]
    clock.run(2)
    assert not any(map(has_alert, solos))
    table = lobby.quick_play(members[2], "gommeli", 500)
    assert matchmaking.waiting_for_gold() == {("gommeli", 500): 3}
    clock.run(2)
    assert all(map(has_alert, solos))
    lobby.quick_play(members[0], "gommeli", 500)
    assert list(map(balance, members[:3])) == [2500] * 3
    lobby.quick_play(members[1], "gommeli", 500)
    assert (fresh(table).status, list(map(balance, members[:3]))) == (Status.PLAYING, [2000] * 3)
    assert not matchmaking.waiting_for_gold()


def test_nobody_counts_on_one_who_is_away_or_lets_a_call_pass(members, clock):
    solos = [practising_for_gold(member) for member in members[:2]]
    clock.silent.add(members[0])
    clock.run(12)
    lobby.quick_play(members[2], "gommeli", 500)
    clock.run(2)
    assert (matchmaking.waiting_for_gold().total(), has_alert(solos[1])) == (2, False)
    clock.silent.clear()
    clock.run(2)
    assert has_alert(solos[1])
    clock.run(30)
    assert (matchmaking.waiting_for_gold().total(), has_alert(solos[1])) == (1, False)
    assert not Match.objects.filter(table__in=Table.objects.filter(stake=500)).exists()
